from functools import partial

import pytest

from games.engine import VARIANTS
from games.models import Deal, Game
from leaderboards.boards import services as boards
from leaderboards.daily import services
from leaderboards.daily.models import Daily
from tests.support.boards import crowd, listed, scored
from tests.support.games import pool_deal
from tests.support.races import together

pytestmark = pytest.mark.django_db(transaction=True)


def test_simultaneous_first_requests_make_one_deal_and_one_attempt_each(player, rival):
    for _ in range(8):
        pool_deal()
    presses = [
        partial(services.enter, who, VARIANTS["klondike"], timed=timed)
        for who in (player, rival)
        for timed in (True, True, False)
    ]
    games = together([*presses, services.sweep])[:-1]
    assert len({game.pk for game in games}) == Game.objects.count() == 2
    assert {game.deal_id for game in games} == {Daily.objects.get().deal_id}
    assert Deal.objects.filter(in_pool=True).count() == 7


def test_scores_counted_at_once_keep_true_ranks():
    games = [scored(person, 100 - n) for n, person in enumerate(crowd(3))]
    together([partial(boards.refresh, [game]) for game in games * 2])
    assert listed("today") == [(1, "p000", 100), (2, "p001", 99), (3, "p002", 98)]
