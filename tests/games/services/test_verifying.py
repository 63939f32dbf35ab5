import uuid
from dataclasses import replace

import pytest
from celery.canvas import Signature
from kombu.exceptions import OperationalError

from games import kinds, tasks
from games.models import Deal, Game
from games.services import verifying
from tests.support.games import age, play, start_game, win_game


@pytest.fixture
def game(player):
    return play(start_game(player, time_limit=60), "AS-f draw draw end")


def verified(game):
    verifying.verify(game.pk)
    game.refresh_from_db()
    return game


def claim(**fields):
    return lambda game: Game.objects.filter(pk=game.pk).update(**fields)


def rewrite(seq, **fields):
    return lambda game: game.moves.filter(seq=seq).update(**fields)


def redeal(**fields):
    return lambda game: Deal.objects.filter(pk=game.deal_id).update(**fields)


def time_out_without_a_clock(game):
    game.moves.filter(action="end").delete()
    claim(seq=3, ending="timeout", time_limit=None, deadline=None)(game)


TAMPERING = {
    "score": (claim(score=25), "says 25, but the actions score 20"),
    "count": (claim(seq=5), "has 4 actions, but the game had 5"),
    "time used": (claim(time_ms=59_999), "claims 59999 ms"),
    "false win": (claim(ending="won"), "ending “Won”"),
    "false timeout": (claim(ending="timeout"), "ending “Out of time”"),
    "untimed timeout": (time_out_without_a_clock, "ending “Out of time”"),
    "illegal move": (rewrite(2, action="KD-f"), "Action 2, KD-f"),
    "unknown word": (rewrite(2, action="cheat"), "'cheat' is not an action"),
    "unknown place": (rewrite(2, action="AS-t9"), "a place that Klondike does not have"),
    "late move": (rewrite(4, ms=60_001), "past the Limit"),
    "time going back": (rewrite(1, ms=59_000), "before an earlier action"),
    "missing move": (lambda game: game.moves.filter(seq=2).delete(), "has 3 actions"),
    "seed": (redeal(seed="2"), "The deck is not the one that its seed deals."),
    "deck": (redeal(deck="AS"), "The deck is not the one that its seed deals."),
    "rules": (redeal(rules=99), "no rules version 99"),
}


@pytest.mark.parametrize(("tamper", "reason"), TAMPERING.values(), ids=TAMPERING)
def test_tampering_is_rejected_with_the_reason(game, tamper, reason):
    tamper(game)
    assert verified(game).verification == "rejected"
    assert reason in game.rejection


def test_finishing_queues_the_verification(player, slug, run_jobs):
    with run_jobs():
        game = win_game(player, slug)
    game.refresh_from_db()
    assert (game.verification, game.rejection) == ("verified", "")


def test_the_cached_position_is_not_consulted(game):
    claim(state={})(game)
    assert verified(game).verification == "verified"


def test_a_second_run_changes_nothing_and_tells_nobody(game, monkeypatch):
    settled = []

    def listen(game):
        settled.append((game.pk, game.verification))

    monkeypatch.setitem(kinds.POLICIES, game.kind, replace(game.policy, settle=listen))
    verified(game)
    claim(score=25)(game)
    verified(game)
    assert game.verification == "verified"
    assert settled == [(game.pk, "verified")]


def test_unfinished_and_missing_games_are_left_alone(player):
    tasks.verify(str(uuid.uuid4()))
    assert verified(start_game(player)).verification == ""


def test_play_goes_on_without_the_broker_and_the_sweep_catches_up(
    api, player, run_jobs, monkeypatch, caplog
):
    def refuse(*args, **kwargs):
        raise OperationalError("Connection refused")

    monkeypatch.setattr(Signature, "apply_async", refuse)
    game = start_game(player)
    with run_jobs():
        response = api.act(game, 0, "AS-f end")
    assert (response.status_code, response.json()["verification"]) == (200, "pending")
    assert "Could not queue games.tasks.verify" in caplog.text

    age(game, 6)
    tasks.sweep()
    game.refresh_from_db()
    assert (game.verification, game.score) == ("verified", 20)
