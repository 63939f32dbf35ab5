"""Proving a finished game's score by replaying its log from the deal."""

import logging
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from games import engine, selectors
from games.engine.actions import END
from games.models import Game
from games.services import pace
from games.signals import game_settled

logger = logging.getLogger(__name__)

MISSED_AFTER = timedelta(seconds=5)


def verify(game_id: UUID) -> None:
    """Mark a pending game verified or rejected. Running it again changes nothing."""
    pending = _pending().filter(pk=game_id)
    game = pending.select_related("deal", "player").first()
    if game is None:
        return
    game.rejection = _fault(game)
    game.verification = Game.Verification.REJECTED if game.rejection else Game.Verification.VERIFIED
    game.pace_flagged = not game.is_practice and pace.is_inhuman(game)
    if pending.update(
        verification=game.verification, rejection=game.rejection, pace_flagged=game.pace_flagged
    ):
        game_settled.send_robust(Game, game=game)


def verify_missed() -> None:
    """Verify the games whose task was lost."""
    missed = _pending().filter(finished_at__lt=timezone.now() - MISSED_AFTER)
    for game_id in missed.order_by("finished_at").values_list("pk", flat=True):
        try:
            verify(game_id)
        except Exception:
            # One bad row must not hold up every game behind it.
            logger.exception("Could not verify game %s", game_id)


def _pending() -> QuerySet[Game]:
    return Game.objects.filter(verification=Game.Verification.PENDING)


def _fault(game: Game) -> str:
    """What is wrong with a game's result, if anything. No cached position is consulted."""
    try:
        replay = selectors.replay_of(game)
        # The engine would name the cards that differ, and the deal may still be secret.
        if replay.seed and replay.deck != replay.variant.shuffle(replay.seed):
            return "The deck is not the one that its seed deals."
        table = engine.check_replay(replay)
    except engine.EngineError as error:
        return str(error)
    if table.action_count != game.seq:
        return f"The log has {table.action_count} actions, but the game had {game.seq}."
    time_ms = max((ms or 0 for action, ms in replay.actions if action != END), default=0)
    if time_ms != game.time_ms:
        return f"The log takes {time_ms} ms, but the game claims {game.time_ms} ms."
    if _true_ending(game, table) != game.ending:
        return f"The log does not lead to the ending “{game.get_ending_display()}”."
    return ""


def _true_ending(game: Game, table: engine.Game) -> Game.Ending | None:
    if table.finished:
        return Game.Ending.WON if table.won else Game.Ending.ENDED
    return Game.Ending.TIMEOUT if game.time_limit else None
