"""Real threads with their own connections, on whichever database the tests use."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.models import Notice
from games.models import Game
from games.refusal import Refusal
from leaderboards.duels import services
from leaderboards.duels.models import Duel, Rating, RatingChange, Seat
from leaderboards.duels.services import closing, seating
from tests.leaderboards.duels.support import KLONDIKE, finish, seek
from tests.support.games import Api, make_player
from tests.support.races import on_own_connection, together

pytestmark = pytest.mark.django_db(transaction=True)


def test_fifty_simultaneous_requests_give_fifty_seats_in_pairs(settings):
    settings.RANKED_API = True
    apis = [Api(make_player(f"seeker{n}")) for n in range(50)]
    answers = together([partial(api.post, "duels/", variant="klondike") for api in apis])
    assert [answer.status_code for answer in answers] == [201] * 50
    assert list(Counter(answer.json()["id"] for answer in answers).values()) == [2] * 25
    assert (Seat.objects.count(), Game.objects.count(), Duel.objects.count()) == (50, 50, 25)


def test_a_double_click_starts_one_game(player):
    seats = together([partial(services.find, player, KLONDIKE, resume=True)] * 4)
    assert {seat.game for seat in seats} == {Game.objects.get()}


def test_settling_at_once_rates_and_tells_once(player, rival):
    duel = seek(player).duel
    seek(rival)
    Game.objects.update(finished_at=timezone.now(), ending="ended", verification="verified")
    together([partial(closing.close, duel)] * 6)
    assert list(Rating.objects.values_list("duels", flat=True)) == [1, 1]
    assert (RatingChange.objects.count(), Notice.objects.count()) == (2, 2)


@pytest.mark.parametrize("first", [0, 1])
def test_either_a_withdrawal_or_the_friends_play_wins(player, rival, first):
    duel = finish(services.challenge(player, KLONDIKE)).duel

    def refused(press, *arguments):
        try:
            press(*arguments)
        except Refusal as refusal:
            return refusal.code
        return ""

    presses = [
        partial(refused, services.withdraw, player, duel),
        partial(refused, services.accept, rival, duel.secret),
    ]
    refusal = "".join(together([presses[first], presses[1 - first]]))
    duel = Duel.objects.get()
    assert (refusal, duel.stage, duel.deal.is_secret, duel.seats.count()) in {
        ("taken", "matched", True, 2),
        ("withdrawn", "expired", False, 1),
    }


def test_an_expiry_cannot_reveal_a_deal_that_is_being_joined(player, rival, stop_time, monkeypatch):
    duel = finish(seek(player)).duel
    stop_time(duel.expires_at - timedelta(seconds=1))
    join, expiries = seating._join, []

    def join_as_time_runs_out(*arguments):
        stop_time(duel.expires_at)
        expiries.append(pool.submit(on_own_connection, partial(closing.close, duel)))
        with pytest.raises(TimeoutError):
            expiries[0].result(timeout=0.3)
        return join(*arguments)

    monkeypatch.setattr(seating, "_join", join_as_time_runs_out)
    with ThreadPoolExecutor(1) as pool:
        assert seek(rival).duel == duel
    expiries[0].result()
    duel = Duel.objects.get()
    assert (duel.stage, duel.deal.is_secret) == ("matched", True)
