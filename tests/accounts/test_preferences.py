import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from tests.accounts.steps import log_in, sign_up

pytestmark = pytest.mark.django_db

PAGE = "/accounts/preferences/"
CHOICES = {"card_back": "stars", "table_colour": "wine", "four_colour": "on", "calm": "on"}
LOOK = 'data-card-back="stars" data-table-colour="wine" data-four-colour'


def test_looking_makes_no_guest(client):
    form = client.get(PAGE).context["form"]
    assert [field.name for field in form if field.value() is True] == ["letter_keys"]
    assert not User.objects.exists()


def test_a_members_choices_are_saved_and_dress_every_page(client, member):
    log_in(client)
    client.post(PAGE, CHOICES)
    member.refresh_from_db()
    assert (member.calm, member.sound, member.letter_keys) == (True, False, False)
    assert LOOK in client.get("/").text


def test_a_guests_choices_survive_signing_up(client):
    client.post(PAGE, CHOICES)
    assert LOOK in client.get("/").text
    sign_up(client)
    assert User.objects.get(username="Robin").card_back == "stars"


def test_logging_in_keeps_the_members_own_choices(client, member):
    client.post(PAGE, CHOICES)
    log_in(client)
    assert 'data-card-back="classic"' in client.get("/").text


def test_an_older_tab_saves_only_what_was_changed_in_it(client, member):
    log_in(client)
    form = client.get(PAGE).context["form"]
    untouched = {field.name: field.value() for field in form if field.value()}
    client.post(PAGE, untouched | {"private_practice": "on", "card_back": "stars"})
    client.post(PAGE, untouched | {"sound": "on", "letter_keys": ""})
    member.refresh_from_db()
    assert (member.private_practice, member.card_back) == (True, "stars")
    assert (member.sound, member.letter_keys) == (True, False)


def test_a_guests_private_games_stay_private_after_logging_in(client, member):
    client.post(PAGE, CHOICES | {"private_practice": "on"})
    game = client.post("/play/klondike/", {"seed": "1", "introduced": "1"}).url
    client.post(f"{game}act/", {"seq": 0, "action": "draw end"})
    assert "now are too" in client.get(log_in(client).url).text
    assert (client.get(game).status_code, Client().get(game).status_code) == (200, 404)


def test_an_unknown_choice_is_named_and_nothing_is_saved(client):
    assert "paisley is not one of" in client.post(PAGE, CHOICES | {"card_back": "paisley"}).text
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("back", "expected"),
    [("/games/", "/games/"), ("//example.org/", PAGE), ("javascript:history.back()", PAGE)],
)
def test_saving_goes_back_only_within_the_site(client, back, expected):
    assert client.post(PAGE, CHOICES, query_params={"next": back}).url == expected


def test_a_page_reads_its_guest_once(client):
    client.post(PAGE, CHOICES)
    with CaptureQueriesContext(connection) as queries:
        client.get("/")
    assert sum('FROM "accounts_user"' in query["sql"] for query in queries) == 1
