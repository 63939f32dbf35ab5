"""Whatever a program sends, the answer is a 4xx in the API's error shape."""

import json
import uuid
from base64 import b64encode

import pytest

from games.models import Game
from tests.support.games import refusal, start_game

JSON = "application/json"
BODIES = {
    "empty": (b"", JSON),
    "not JSON": (b"{seq", JSON),
    "not UTF-8": (b'{"seq": "\xff"}', JSON),
    "null": (b"null", JSON),
    "a list": (b"[1]", JSON),
    "deep": (b"[" * 100_000, JSON),
    "long number": (b'{"seq": ' + b"9" * 5000 + b"}", JSON),
    "huge": (b'{"seq": "' + b"x" * 3_000_000 + b'"}', JSON),
    "odd charset": (b"{}", f"{JSON}; charset=hex"),
    "plain text": (b"draw", "text/plain"),
    "many fields": (b"a=1&" * 2000, "application/x-www-form-urlencoded"),
    "broken form": (b"x", "multipart/form-data"),
}
ODD_VALUES = ["\0", "a\0", "\ud800", "x" * 5000, -1.5, True, float("inf"), {"\ud800": [[]]}, [None]]


@pytest.fixture
def game(player):
    return start_game(player)


@pytest.mark.parametrize("route", ["auth/token/", "games/", "games/{}/actions/"])
@pytest.mark.parametrize(("body", "content_type"), BODIES.values(), ids=BODIES)
def test_unreadable_bodies(api, game, route, body, content_type):
    response = api.client.generic("POST", f"/api/v1/{route.format(game.pk)}", body, content_type)
    assert refusal(response)[0] in (400, 413, 415)


@pytest.mark.parametrize("value", ODD_VALUES, ids=lambda value: ascii(value)[:12])
def test_odd_values_in_every_field(api, game, value):
    actions = f"games/{game.pk}/actions/"
    for route, body in [
        ("auth/token/", {"username": value, "password": "x"}),
        ("auth/token/", {"username": "player", "password": value}),
        ("games/", {"variant": value}),
        ("games/", {"variant": "klondike", "seed": value}),
        ("games/", {"variant": "klondike", "time_limit": value}),
        (actions, {"seq": value, "actions": ["draw"]}),
        (actions, {"seq": 0, "actions": value}),
        (actions, {"seq": 0, "actions": ["draw", value]}),
    ]:
        response = api.client.post(f"/api/v1/{route}", json.dumps(body), JSON)
        assert refusal(response)[0] == 400, body
    assert Game.objects.get().seq == 0


@pytest.mark.parametrize("time_limit", [0, -1, 10**30])
def test_an_impossible_clock_names_the_field(api, time_limit):
    response = api.post("games/", variant="klondike", time_limit=time_limit)
    assert refusal(response) == (400, "invalid")
    assert response.json()["error"]["message"].startswith("time_limit: ")


@pytest.mark.parametrize(
    "route", ["", "nothing/", "games", "games/1/", "games/%00/", f"games/{uuid.UUID(int=1)}/hint/"]
)
def test_unknown_addresses(api, route):
    assert refusal(api.get(route)) == (404, "not_found")


def test_unknown_routes_and_methods(api, game):
    assert refusal(api.post("nothing/")) == (404, "not_found")
    assert refusal(api.client.delete(f"/api/v1/games/{game.pk}/")) == (405, "method_not_allowed")


@pytest.mark.parametrize("n", ["-1", "x", "\0", "9" * 5000], ids=lambda n: ascii(n[:3]))
def test_odd_hint_numbers(api, game, n):
    assert refusal(api.get(f"games/{game.pk}/hint/", n=n)) == (400, "invalid")


@pytest.mark.parametrize("cursor", [b"p=x", b"p=%00", b"o=x", b"p=2020-13-45", b"\xff"])
def test_made_up_cursors(api, game, cursor):
    assert refusal(api.get("games/", cursor=b64encode(cursor).decode())) == (404, "not_found")


@pytest.mark.parametrize("token", ["", "wrong", "a b", "\xff\xfe"], ids=ascii)
def test_made_up_tokens(client, db, token):
    response = client.get("/api/v1/games/", headers={"Authorization": f"Token {token}"})
    assert refusal(response) == (401, "authentication_failed")
