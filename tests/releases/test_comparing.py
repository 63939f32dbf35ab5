"""The comparisons fail for each way of breaking a program, and for no addition."""

from argparse import ArgumentParser
from functools import reduce

import pytest

from scripts.releases import comparing, comparing_api, surface
from tests.releases import recorded

GONE = object()
TEXT = {"type": "string"}
GAMES = "paths > /api/v1/games/"
HINT = "paths > /api/v1/games/{id}/hint/ > get"
SCHEMAS = "components > schemas"
GAME, NEW_GAME = f"{SCHEMAS} > Game", f"{SCHEMAS} > NewGameRequest"


def adding(item):
    return lambda items: [*items, item]


def without(item):
    return lambda items: [other for other in items if other != item]


def edited(name, path, change):
    """Release 0.1.0's document, and a copy with one value set, removed or passed to a function."""
    old, new = recorded.read("0.1.0", name), recorded.read("0.1.0", name)
    *parents, last = (int(key[1:]) if key[0] == "#" else key for key in path.split(" > "))
    node = reduce(lambda node, key: node[key], parents, new)
    if change is GONE:
        del node[last]
    else:
        node[last] = change(node[last]) if callable(change) else change
    assert new != old
    return old, new


def assert_finds(breaks, expected):
    """Every line is about the one fault. With none expected, there are no lines."""
    assert bool(breaks) == bool(expected), breaks
    assert [line for line in breaks if not line.endswith(expected)] == []


@pytest.mark.parametrize(
    ("path", "change", "expected"),
    [
        ("paths > /api/v1/replays/", GONE, "GET /api/v1/replays/ is gone"),
        (f"{GAMES} > post", GONE, "POST /api/v1/games/ is gone"),
        (f"{GAMES} > post > responses > 201", GONE, "201 is gone"),
        (f"{GAMES} > post > security", without({"token": []}), "token is gone"),
        ("paths > /api/v1/replays/ > get > security", without({}), "none is gone"),
        (f"{HINT} > parameters > #1", GONE, "n is gone"),
        (f"{HINT} > parameters > #1 > required", True, "n: newly required"),
        (f"{HINT} > parameters > #1 > schema > minimum", 1, "minimum is tighter"),
        (f"{GAME} > properties > score", GONE, "score is gone"),
        (f"{GAME} > required", without("score"), "score: may now be missing"),
        (f"{GAME} > properties > score > type", "string", "from integer to string"),
        (f"{GAME} > properties > score > nullable", True, "from integer to integer or null"),
        (f"{GAME} > properties > legal > items > type", "object", "from string to object"),
        (f"{GAME} > properties > started_at > format", "date", "the format changed"),
        (f"{GAME} > properties > ending > enum", without("timeout"), "timeout is gone"),
        (f"{SCHEMAS} > RatingRow > properties > rating", GONE, "rating is gone"),
        (f"{NEW_GAME} > properties > seed", GONE, "seed is gone"),
        (f"{NEW_GAME} > required", adding("seed"), "seed: newly required"),
        (f"{NEW_GAME} > properties > seed > nullable", False, "from null or string to string"),
        (f"{NEW_GAME} > properties > seed > enum", ["1"], "choice of a value is gone"),
        (f"{NEW_GAME} > properties > time_limit > maximum", 60, "maximum is tighter"),
        ("paths > /api/v1/races/", {"get": {"responses": {}}}, ""),
        (f"{GAMES} > post > responses > 418", {}, ""),
        (f"{HINT} > parameters", adding({"in": "query", "name": "more", "schema": TEXT}), ""),
        (f"{HINT} > parameters > #1 > schema > type", "number", ""),
        (f"{GAME} > properties > more", TEXT, ""),
        (f"{GAME} > properties > seed > nullable", False, ""),
        (f"{GAME} > properties > ending > enum", adding("resigned"), ""),
        (f"{NEW_GAME} > properties > more", TEXT, ""),
        (f"{NEW_GAME} > required", [], ""),
        (f"{NEW_GAME} > properties > time_limit > maximum", GONE, ""),
    ],
)
def test_a_change_to_the_api(path, change, expected):
    assert_finds(comparing_api.breaks(*edited("openapi", path, change)), expected)


@pytest.mark.parametrize(
    ("path", "change", "expected"),
    [
        ("commands > verify", GONE, "command: verify is gone"),
        ("commands > solve > flags > --best", GONE, "command solve: --best is gone"),
        ("settings > EVENHAND_QUEUE", GONE, "EVENHAND_QUEUE is gone"),
        ("settings > EVENHAND_POOL_SIZE", without("0"), "EVENHAND_POOL_SIZE: 0 is gone"),
        ("pages", without("/daily/"), "/daily/ is gone"),
        ("engine > play", GONE, "play is gone"),
        ("engine > Game.hints", GONE, "Game.hints is gone"),
        ("engine > Game.hints > parameters", GONE, "can no longer be called"),
        ("engine > Game.legal > types", ["tuple"], "list is gone"),
        ("engine > ReplayError > types", without("ValueError"), "ValueError is gone"),
        ("boards > freecell", without("cells"), "cells is gone"),
        ("commands > autoplay", {"flags": {}, "positional": []}, ""),
        ("settings > EVENHAND_MORE", [], ""),
        ("pages", adding("/puzzles/"), ""),
        ("engine > Game.more", {"types": []}, ""),
    ],
)
def test_a_change_to_the_rest(path, change, expected):
    assert_finds(comparing.breaks(*edited("surface", path, change)), expected)


def command(changes):
    parser = ArgumentParser()
    usual = {"seeds": {"nargs": "+"}, "--seconds": {"type": int}, "--only": {"choices": "ab"}}
    added = [
        parser.add_argument(name, **options)
        for name, options in (usual | changes).items()
        if options is not GONE
    ]
    return surface.arguments(added)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"seeds": GONE}, "seeds is gone"),
        ({"seeds": {}}, "takes another number of values"),
        ({"file": {}}, "file: newly required"),
        ({"--file": {"required": True}}, "--file: newly required"),
        ({"--seconds": {"required": True}}, "--seconds: newly required"),
        ({"--seconds": {"action": "store_true"}}, "takes another number of values"),
        ({"--only": {"choices": "a"}}, "b is gone"),
        ({"--only": {"type": int}}, "from text to int"),
        ({"seeds": {"nargs": "*"}, "--file": {}}, ""),
        ({"--seconds": {"type": float}, "--only": {"choices": "abc"}}, ""),
    ],
)
def test_a_change_to_a_commands_arguments(changes, expected):
    assert_finds(list(comparing.command("solve", command({}), command(changes))), expected)


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (lambda variant, seed="": None, "deck is gone"),
        (lambda seed="", variant=None, *, deck=None: None, "has moved"),
        (lambda variant, *, seed="", deck=None: None, "seed: is passed in another way"),
        (lambda variant, /, seed="", *, deck=None: None, "variant: is passed in another way"),
        (lambda variant, seed, *, deck=None: None, "seed: newly required"),
        (lambda variant, seed="", *, deck=None, rules: None, "rules: newly required"),
        (lambda variant, seed="1", *, deck=None: None, "the default changed from '' to '1'"),
        (lambda variant="klondike", seed="", deck=None, rules=None, **more: None, ""),
    ],
)
def test_a_change_to_a_signature(function, expected):
    old = surface.python_name(lambda variant, seed="", *, deck=None: None)
    assert_finds(list(comparing.python_name("play", old, surface.python_name(function))), expected)
