from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.utils import timezone

from games.models import Game
from leaderboards.competitions.models import Competition
from tests.leaderboards.competitions.visiting import crowd, cup
from tests.support.games import Api, make_player, refusal

pytestmark = pytest.mark.django_db


def wish(**changes):
    now = timezone.now().replace(microsecond=0)
    opens_at, closes_at = (f"{now + timedelta(days=n):%Y-%m-%dT%H:%M:%SZ}" for n in (0, 7))
    fields = {"name": "Cup", "variant": "klondike", "rounds": 2, "time_limit": 90}
    return fields | {"opens_at": opens_at, "closes_at": closes_at} | changes


def caller(*, is_staff, may_add):
    user = make_player("organiser", is_staff=is_staff)
    if may_add:
        user.user_permissions.add(Permission.objects.get(codename="add_competition"))
    return Api(user)


def enter(client, competition, number=1):
    return client.post(f"/api/v1/competitions/{competition.pk}/rounds/{number}/enter/")


def test_organisers_create_what_everyone_then_reads():
    sent = wish()
    response = caller(is_staff=True, may_add=True).post("competitions/", **sent)
    assert response.status_code == 201
    made = response.json()
    assert made.items() >= (sent | {"status": "open"}).items()
    assert Api().get(f"competitions/{made['id']}/").json() == made
    assert Api().get("competitions/").json() == {"next": None, "results": [made]}
    logged = LogEntry.objects.get()
    assert (logged.user.username, logged.object_id) == ("organiser", made["id"])
    assert logged.is_addition()


@pytest.mark.parametrize(("is_staff", "may_add"), [(False, False), (False, True), (True, False)])
def test_nobody_else_creates(is_staff, may_add):
    response = caller(is_staff=is_staff, may_add=may_add).post("competitions/", **wish())
    assert refusal(response) == (403, "permission_denied")
    assert not Competition.objects.exists()


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", "a\0"),
        ("variant", "snap"),
        ("rounds", 0),
        ("rounds", 10**20),
        ("time_limit", 0),
        ("opens_at", "soon"),
        ("closes_at", "2001-01-01T00:00:00Z"),
    ],
)
def test_a_bad_field_is_named(field, value):
    response = caller(is_staff=True, may_add=True).post("competitions/", **wish(**{field: value}))
    assert refusal(response) == (400, "invalid")
    assert response.json()["error"]["message"].startswith(f"{field}: ")


def test_entering_gives_the_same_game_every_time(player_client):
    competition = cup()
    game, again, other = (enter(player_client, competition, n).json() for n in (1, 1, 2))
    assert (game["kind"], game["status"], game["seed"]) == ("competition", "playing", None)
    assert again["id"] == game["id"] != other["id"]


@pytest.mark.parametrize(
    ("hours", "number", "expected"),
    [
        ((1, 2), 1, (409, "not_open")),
        ((-2, -1), 1, (409, "closed")),
        ((-1, 1), 0, (404, "no_such_round")),
        ((-1, 1), 3, (404, "no_such_round")),
    ],
)
def test_a_refused_entry_says_why(player_client, hours, number, expected):
    assert refusal(enter(player_client, cup(*hours), number)) == expected
    assert not Game.objects.exists()


def test_a_token_enters_only_where_the_site_allows(api, client, settings):
    competition = cup()
    assert refusal(enter(client, competition)) == (401, "not_authenticated")
    assert refusal(enter(api.client, competition)) == (403, "ranked_api_off")
    settings.RANKED_API = True
    assert enter(api.client, competition).status_code == 200


def test_standings_are_paged_and_share_a_rank_across_pages(api):
    competition = cup()
    crowd(competition, [900] + [500] * 50 + [100])
    route = f"competitions/{competition.pk}/standings/"
    first = api.get(route).json()
    second = api.client.get(first["next"]).json()
    best = {"rank": 1, "player": "p0", "score": 900, "seconds": 1.5}
    assert first["results"][0].items() >= best.items()
    assert [row["rank"] for row in second["results"]] == [2, 52]
    assert second["next"] is None
    assert api.get(route, page=3).json() == {"next": None, "results": []}
    assert refusal(api.get(route, page="x")) == (400, "invalid")
