import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game, Question
from games.services import asking
from tests.support.games import send, start_game

HTMX = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def _patient_solver(monkeypatch):
    monkeypatch.setattr(asking, "THINKING_SECONDS", 60)


def ask(client, game, **fields):
    """The address at which the answer will appear."""
    return client.post(f"/games/{game.pk}/questions/", fields).url


@pytest.mark.parametrize(("seed", "words"), [("1", "can still be won"), ("2", "cannot be won")])
def test_it_thinks_then_answers_and_the_game_is_assisted(player, player_client, seed, words):
    game = start_game(player, seed=seed)
    address = ask(player_client, game)
    assert "Thinking" in player_client.get(address).text
    assert asking.answer_next()
    page = player_client.get(address).text
    assert words in page
    assert "sees the hidden cards" in page
    send(player_client, game, "end")
    assert "Assisted" in player_client.get(game.get_absolute_url()).text


def test_it_admits_when_it_could_not_tell(player, player_client, monkeypatch):
    monkeypatch.setattr(asking, "THINKING_SECONDS", 1e-9)
    address = ask(player_client, start_game(player, "addiction"))
    asking.answer_next()
    assert "could not tell" in player_client.get(address).text


def test_playing_each_winning_move_wins(player, player_client):
    game = start_game(player)
    while not game.is_finished and game.seq < 400:
        address = ask(player_client, game, show="move")
        assert asking.answer_next() == (game.seq == 0), "Only the first move needs a worker."
        answer = player_client.get(address, headers=HTMX).text
        move = re.search(r'data-move="(.+?)"', answer)[1]
        assert ("for 100 points" in answer) == (move == "reset")
        send(player_client, game, move)
    assert game.ending == "won"


@pytest.mark.parametrize("kind", sorted(set(Game.Kind.values) - {"practice"}))
def test_a_ranked_game_cannot_ask(player, player_client, kind):
    game = start_game(player, secret=True, kind=kind)
    assert "solver" not in player_client.get(game.get_absolute_url()).text
    assert player_client.post(f"/games/{game.pk}/questions/").status_code == 404
    assert not Question.objects.exists()


def test_nobody_else_can_ask_or_read(rival, player_client):
    game = start_game(rival)
    asking.ask(rival, game.pk)
    assert player_client.post(f"/games/{game.pk}/questions/").status_code == 404
    assert player_client.get(f"/games/{game.pk}/questions/0/").status_code == 404


def test_a_question_whose_worker_died_is_taken_up_again(player):
    asking.ask(player, start_game(player).pk)
    Question.objects.update(claimed_at=timezone.now())
    assert not asking.answer_next()
    Question.objects.update(claimed_at=timezone.now() - timedelta(minutes=1))
    assert asking.answer_next()
    assert Question.objects.get().verdict == "winnable"
