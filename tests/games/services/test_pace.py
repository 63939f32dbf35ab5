import pytest
from django.db.models import F

from games.services import verifying
from tests.support.games import win_game


@pytest.mark.parametrize(
    ("gap_ms", "batched", "flagged"), [(20, False, True), (20, True, True), (200, False, False)]
)
def test_moves_at_a_machines_pace_are_flagged(player, gap_ms, batched, flagged):
    game = win_game(player, kind="duel")
    game.moves.update(ms=F("seq") * gap_ms, batched=batched)
    game.time_ms = game.seq * gap_ms
    game.save()
    verifying.verify(game.pk)
    game.refresh_from_db()
    assert (game.pace_flagged, game.verification) == (flagged, "verified")
