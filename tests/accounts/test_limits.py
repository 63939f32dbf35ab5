import socket
import time

import pytest
from django.contrib.auth.models import AnonymousUser
from django.http import HttpResponse
from django.test import RequestFactory

from accounts import limits
from accounts.models import User
from config import cache, environment
from tests.support.games import PASSWORD, Api, refusal, start_game

pytestmark = pytest.mark.django_db

TIGHT = limits.Limit("tight", burst=2, per_minute=6)
ADDRESS_BURST = TIGHT.burst * limits.CLASSROOM


@pytest.fixture(autouse=True)
def clock(settings, monkeypatch):
    """Limits are on, and time moves only when a test adds to `clock[0]`."""
    settings.RATE_LIMITS = True
    limits.MEMORY.clear()
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


@limits.limited(TIGHT)
def view(request):
    return HttpResponse()


def visit(user=None, method="post", forwarded=""):
    request = getattr(RequestFactory(), method)("/", headers={"X-Forwarded-For": forwarded})
    request.user, request.session = user or AnonymousUser(), {}
    return view(request)


def allowed(tries, *args, **kwargs):
    return sum(visit(*args, **kwargs).status_code == 200 for _ in range(tries))


def test_a_page_says_truly_how_long_to_wait(player, clock):
    assert allowed(5, player) == 2
    refused = visit(player)
    assert (refused.status_code, refused["Retry-After"]) == (429, "10")
    clock[0] += 9
    assert allowed(1, player) == 0
    clock[0] += 1
    assert allowed(2, player) == 1
    assert allowed(3, player, "get") == 3


def test_members_on_one_address_do_not_share_a_limit(player, rival):
    assert allowed(ADDRESS_BURST + 1) == ADDRESS_BURST
    assert (allowed(3, player), allowed(3, rival)) == (2, 2)


def test_new_guests_do_not_escape_their_address():
    guests = [User.objects.create_guest() for _ in range(ADDRESS_BURST + 1)]
    assert sum(allowed(1, guest) for guest in guests) == ADDRESS_BURST


@pytest.mark.parametrize(("proxies", "neighbour"), [(0, 0), (1, 1), (3, 0)])
def test_only_a_trusted_proxy_is_believed(settings, proxies, neighbour):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    assert allowed(ADDRESS_BURST, forwarded="192.0.2.1") == ADDRESS_BURST
    assert allowed(1, forwarded="192.0.2.9, 192.0.2.1") == 0
    assert allowed(1, forwarded="192.0.2.2") == neighbour


def test_limits_can_be_lifted(settings, player):
    settings.RATE_LIMITS = False
    assert allowed(5, player) == 5


def test_the_fastest_hand_is_never_refused(player, clock):
    for _ in range(20 * 600):
        clock[0] += 1 / 20
        assert limits.ACTIONS.spend(None, player) == 0


@pytest.mark.parametrize(
    ("limit", "route"),
    [
        (limits.NEW_GAMES, "games/"),
        (limits.NEW_GAMES, "duels/"),
        (limits.ACTIONS, "games/{}/actions/"),
        (limits.UPLOADS, "submissions/"),
    ],
)
def test_the_api_shares_the_players_allowance(api, player, limit, route):
    for _ in range(limit.burst):
        assert limit.spend(None, player) == 0
    response = api.post(route.format(start_game(player).pk))
    assert refusal(response) == (429, "throttled")
    assert int(response["Retry-After"]) >= 1
    assert api.get("games/").status_code == 200


@pytest.mark.parametrize("page", ["signup", "login", "password/reset"])
def test_allauths_limits_say_how_long_to_wait(client, settings, page):
    settings.ACCOUNT_RATE_LIMITS = dict.fromkeys(("signup", "login", "reset_password"), "1/m/ip")
    for _ in range(2):
        response = client.post(f"/accounts/{page}/", {"email": "robin@example.org"})
    assert (response.status_code, response["Retry-After"]) == (429, "60")


def test_a_locked_account_is_told_how_long_to_wait(client, player, clock):
    for _ in range(10):
        assert (
            client.post("/accounts/login/", {"login": "player", "password": "x"}).status_code == 200
        )
    page = client.post("/accounts/login/", {"login": "player", "password": PASSWORD})
    credentials = {"username": "player", "password": PASSWORD}
    for response in (page, Api().post("auth/token/", **credentials)):
        assert response.status_code == 429
        assert int(response["Retry-After"]) == limits.LOCKOUT_SECONDS
    clock[0] += limits.LOCKOUT_SECONDS + 1
    assert Api().post("auth/token/", **credentials).status_code == 200


def test_logins_and_limits_carry_on_while_the_cache_is_down(settings, player, monkeypatch, caplog):
    monkeypatch.setattr(cache.RedisCache, "retry_at", 0)
    # A port that is ours, and on which nothing listens.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"redis://127.0.0.1:{closed.getsockname()[1]}"
        settings.CACHES = {"default": environment.cache(url)}
        assert Api().post("auth/token/", username="player", password=PASSWORD).status_code == 200
        assert allowed(3, player) == 2
    assert caplog.text.count("The cache is down") == 1
