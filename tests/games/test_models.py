import pytest
from django.db import IntegrityError
from django.utils import timezone

from games.models import Frame, Game, Move
from games.services import dealing
from tests.support.games import make_deal, play, start_game


def test_a_player_has_one_ranked_game_a_deal_and_any_number_for_practice(player, rival):
    deal = make_deal()
    for kind in ("practice", "practice", "daily"):
        dealing.start(player, deal, kind=kind)
    dealing.start(rival, deal, kind="daily")
    with pytest.raises(IntegrityError):
        dealing.start(player, deal, kind="duel")


@pytest.mark.parametrize(
    ("fields", "constraint"),
    [
        ({"ending": "won"}, "finished_games_have_an_ending"),
        ({"verification": "verified"}, "finished_games_have_an_ending"),
        ({"finished_at": timezone.now(), "ending": "won"}, "finished_games_have_an_ending"),
        ({"time_limit": 60}, "timed_games_have_a_deadline"),
        ({"deadline": timezone.now()}, "timed_games_have_a_deadline"),
    ],
)
def test_a_game_cannot_be_half_finished_or_half_timed(player, fields, constraint):
    start_game(player)
    with pytest.raises(IntegrityError, match=constraint):
        Game.objects.update(**fields)


@pytest.mark.parametrize("model", [Move, Frame])
def test_a_place_in_the_log_or_the_stack_is_taken_once(player, model):
    play(start_game(player), "draw")
    row = model.objects.get()
    row.pk = None
    with pytest.raises(IntegrityError):
        row.save()
