"""Players and games for tests, made through the services that the site itself uses."""

import json
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.db.models import F
from django.test import Client
from knox.models import AuthToken

from accounts.models import User
from games.engine import VARIANTS
from games.engine.shuffle import random_seed
from games.models import Deal, Game
from games.services import dealing, playing

PASSWORD = "seven red columns"
CONFORMANCE = Path(__file__).parents[1] / "data" / "conformance"


class Line(NamedTuple):
    seed: str
    actions: tuple[str, ...]
    score: int


@cache
def won_lines(slug):
    """The variant's winning conformance cases that have a seed, shortest first."""
    cases = map(json.loads, (CONFORMANCE / f"{slug}.jsonl").read_text("utf-8").splitlines())
    lines = [
        Line(case["seed"], tuple(case["actions"].split()), case["score"])
        for case in cases
        if case.get("won") and "deck" not in case
    ]
    return sorted(lines, key=lambda line: len(line.actions))


def won_line(slug):
    return won_lines(slug)[0]


def make_player(username="player", **fields):
    return User.objects.create_user(username, f"{username}@example.org", PASSWORD, **fields)


def make_deal(slug="klondike", seed="1", *, secret=False, deck=None):
    variant = VARIANTS[slug]
    deck = " ".join(deck or variant.shuffle(seed))
    deal = Deal.objects.create(variant_slug=slug, rules=variant.rules, seed=seed, deck=deck)
    if not secret:
        dealing.reveal(deal)
    return deal


def pool_deal(slug="klondike", seed=None, *, difficulty="easy", par=5000):
    """A secret deal waiting in the pool. Only a given seed is really winnable."""
    seed = seed or random_seed()
    return dealing.create(VARIANTS[slug], seed, difficulty=difficulty, par=par, in_pool=True)


def start_game(player, slug="klondike", seed="1", *, secret=False, **options):
    """Options are `kind` and `time_limit`. Klondike's deal 1 opens with AS-f, for 20 points."""
    return dealing.start(player, make_deal(slug, seed, secret=secret), **options)


def play(game, actions):
    """Play actions that must all be accepted, and return the game as it then stands."""
    actions = actions.split() if isinstance(actions, str) else actions
    game.refresh_from_db()
    outcome = playing.act(game.player, game.pk, seq=game.seq, actions=actions)
    assert outcome.error is None
    game.refresh_from_db()
    return game


def play_by_hand(game, actions):
    """Like `play`, but once enough time has gone by for a hand to have made the moves."""
    return play(age(game, len(actions) // 2), actions)


def win_game(player, slug="klondike", **options):
    line = won_line(slug)
    return play(start_game(player, slug, line.seed, **options), line.actions)


def age(game, seconds):
    """Move a game into the past, as if that many more seconds had gone by."""
    moments = ("started_at", "deadline", "finished_at")
    earlier = {name: F(name) - timedelta(seconds=seconds) for name in moments}
    Game.objects.filter(pk=game.pk).update(**earlier)
    game.refresh_from_db()
    return game


def log_of(game):
    return list(game.moves.order_by("seq").values_list("action", flat=True))


def send(client, game, action="", *, htmx=True, **fields):
    """Post the table's form, with the right `seq` unless one is given."""
    game.refresh_from_db()
    form = {"seq": game.seq, "action": action} | fields
    headers = {"HX-Request": "true"} if htmx else {}
    response = client.post(f"/games/{game.pk}/act/", form, headers=headers)
    game.refresh_from_db()
    return response


class Api:
    """The REST API as a program sees it: with a player's token, or with none."""

    def __init__(self, player=None):
        headers = (
            {"Authorization": f"Token {AuthToken.objects.create(player)[1]}"} if player else {}
        )
        self.client = Client(headers=headers, enforce_csrf_checks=True)

    def get(self, route, **query):
        return self.client.get(f"/api/v1/{route}", query)

    def post(self, route, **body):
        return self.client.post(f"/api/v1/{route}", body, "application/json")

    def act(self, game, seq, actions):
        return self.post(f"games/{game.pk}/actions/", seq=seq, actions=actions.split())


def refusal(response):
    """The status and code of an API error, which must have the documented shape."""
    error = response.json()["error"]
    assert error["message"]
    return response.status_code, error["code"]
