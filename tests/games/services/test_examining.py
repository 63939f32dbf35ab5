import pytest
from django.db.models import F

from games.services.examining import examine
from tests.support.games import win_game


def kinds(game):
    return [sign.kind for sign in examine(game)]


@pytest.mark.parametrize(("ms", "flagged"), [(0, True), (5000, True), (60_000, False)])
def test_a_win_in_one_request_is_judged_by_the_time_since_play(player, ms, flagged):
    game = win_game(player, kind="duel")
    game.moves.update(ms=ms)
    assert ("pace" in kinds(game)) == flagged


@pytest.mark.parametrize(("gap_ms", "flagged"), [(20, True), (200, False)])
def test_separate_moves_are_judged_by_the_same_rule(player, gap_ms, flagged):
    game = win_game(player, kind="duel")
    game.moves.update(ms=F("seq") * gap_ms, batched=False)
    assert ("pace" in kinds(game)) == flagged
