"""Requests that arrive together, each on a database connection of its own."""

import pytest

from games.services import finishing, jobs
from tests.support.games import Api, age, log_of, start_game
from tests.support.races import together

pytestmark = pytest.mark.django_db(transaction=True)


def race(game, actions):
    senders = [(Api(game.player), action) for action in actions]
    return together([lambda a=api, text=text: a.act(game, 0, text) for api, text in senders])


def test_copies_of_a_request_all_succeed_and_play_once(player):
    game = start_game(player)
    answers = race(game, ["draw"] * 6)
    assert [(answer.status_code, answer.json()["seq"]) for answer in answers] == [(200, 1)] * 6
    assert log_of(game) == ["draw"]


def test_one_of_several_different_moves_is_accepted(player):
    game, actions = start_game(player), ["draw", "AS-f", "end"]
    statuses = [answer.status_code for answer in race(game, actions)]
    assert sorted(statuses) == [200, 409, 409]
    assert log_of(game) == [actions[statuses.index(200)]]


def test_sweeps_that_meet_finish_a_game_once(player, monkeypatch):
    queued = []
    monkeypatch.setattr(jobs, "queue", lambda task, game_id: queued.append(game_id))
    game = age(start_game(player, time_limit=60), 62)
    together([finishing.finish_overdue] * 4)
    assert queued == [str(game.pk)]
