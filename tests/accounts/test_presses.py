"""A form does its work once and lands on the same page: pressed twice, retried or raced."""

import re
from copy import deepcopy
from functools import partial

import pytest
from django.core import mail
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from knox.models import AuthToken

from accounts.models import User
from games.models import Game, Submission
from games.services import practising
from leaderboards.competitions.models import Series
from tests.support.games import PASSWORD, play, start_game
from tests.support.races import together

NEW_PASSWORD = dict.fromkeys(("password1", "password2"), "four new suits")
SIGNUP = {"username": "newcomer", "email": "new@example.org", **NEW_PASSWORD}
SERIES = {
    "name": "Weekly",
    "variant_slug": "klondike",
    "rounds": 1,
    "weekday": 0,
    "best_weeks": 8,
    "local_time": "09:00",
    "length_hours": 168,
    "time_zone": "UTC",
    "starts_on": "2030-01-01",
    "skipped_weeks-TOTAL_FORMS": 0,
    "skipped_weeks-INITIAL_FORMS": 0,
    "is_active": "on",
}


class Form:
    """A page as one browser drew it. Each press is sent with the cookies that it had then."""

    def __init__(self, address, user=None, client=None, **fields):
        client = client or Client(enforce_csrf_checks=True)
        if user:
            client.force_login(user)
        page = client.get(address, follow=True)
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
        self.address, self.cookies = page.request["PATH_INFO"], client.cookies
        self.fields = {"csrfmiddlewaretoken": token, **fields}

    def press(self, cookies=None, **changes):
        client = Client(enforce_csrf_checks=True)
        client.cookies = deepcopy(self.cookies if cookies is None else cookies)
        return client.post(self.address, self.fields | changes)


@pytest.fixture(params=["retried", "raced"])
def twice(request, transactional_db):
    """Presses a form twice, checks that both land alike, and gives the browser of the second."""

    def press(form):
        raced = request.param == "raced"
        first, second = together([form.press] * 2) if raced else (form.press(), form.press())
        assert (first.status_code, first["Location"]) == (second.status_code, second["Location"])
        assert second.client.get(second["Location"], follow=True).status_code == 200
        return second.client

    return press


def logged_in(client):
    return client.get("/").context["user"].username


def test_signing_up_makes_one_account_that_is_logged_in_and_keeps_the_guests_game(twice):
    guest = Form("/play/klondike/", introduced=1).press().client
    browser = twice(Form("/accounts/signup/", client=guest, **SIGNUP))
    assert logged_in(browser) == "newcomer"
    assert [game.player for game in Game.objects.all()] == list(User.objects.all())
    assert len(mail.outbox) == 1


def test_a_visitors_first_game_is_one_game_and_one_guest(twice):
    twice(Form("/play/klondike/", introduced=1, timed="on"))
    assert (Game.objects.count(), User.objects.count()) == (1, 1)


def test_playing_on_starts_one_game(twice):
    owner = User.objects.create_user("owner")
    watched = play(start_game(owner), "AS-f end")
    twice(Form(f"/replays/{watched.pk}/", owner, move=1))
    assert Game.objects.filter(head_start=1).count() == 1


def test_the_admins_save_makes_one_series(twice):
    admin = User.objects.create_superuser("root")
    twice(Form("/admin/leaderboards/series/add/", admin, **SERIES))
    assert Series.objects.count() == 1


def test_a_reset_sends_one_email_and_leaves_the_player_logged_in(twice):
    twice(Form("/accounts/signup/", **SIGNUP))
    mail.outbox.clear()
    twice(Form("/accounts/password/reset/", email=SIGNUP["email"]))
    [message] = mail.outbox
    link = re.search(r"/accounts/password/reset/key/\S+", message.body)[0]
    browser = twice(Form(link, **dict.fromkeys(NEW_PASSWORD, "another four suits")))
    assert logged_in(browser) == "newcomer"


def test_a_second_press_may_already_have_the_first_ones_cookies(player):
    form = Form("/accounts/login/", login="player", password=PASSWORD)
    first = form.press()
    second = form.press(first.client.cookies)
    assert (second.status_code, logged_in(second.client)) == (302, "player")


def test_another_browser_gets_nobodys_login(player):
    form = Form("/accounts/login/", login="player", password=PASSWORD)
    form.press()
    for cookies in (Form("/accounts/login/").cookies, Client().cookies):
        response = form.press(cookies)
        assert (response.status_code, "sessionid" in response.cookies) == (403, False)


def test_a_new_token_is_made_once_shown_twice_and_never_kept_in_the_clear(player):
    form = Form("/accounts/tokens/", player, name="Laptop")
    first, second = form.press(), form.press()
    token = first.context["new_token"]
    assert token in second.text
    assert AuthToken.objects.count() == 1
    assert not any(token.encode() in stored for stored in cache._cache.values())


def test_an_upload_is_known_by_its_content(player):
    form = Form("/submissions/", player)
    upload = partial(SimpleUploadedFile, "game.txt")
    for content in (b"one", b"one", b"two"):
        form.press(file=upload(content))
    assert sorted(bytes(row.content) for row in Submission.objects.all()) == [b"one", b"two"]


def test_another_button_or_a_new_page_is_another_press(player):
    form = Form("/play/klondike/", player, introduced=1)
    form.press()
    form.press(timed="on")
    Form("/play/klondike/", player, introduced=1).press()
    assert player.games.count() == 3


def test_a_press_that_failed_can_be_tried_again(player, monkeypatch):
    form = Form("/play/klondike/", player, introduced=1)
    with monkeypatch.context() as broken:
        broken.setattr(practising, "start", lambda *arguments, **options: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            form.press()
    assert form.press().url == player.games.get().get_absolute_url()
