"""How a request from the table went: a word for the script, and sentences for the player."""

from itertools import groupby

from games import engine
from games.engine.actions import END
from games.models import Game
from games.services import gestures
from games.services.playing import ConflictError, GameOverError, Outcome

MOVES_SPOKEN = 3
NAMED_AT_THE_TABLE = 2
NAMED_ON_THE_RESULT = 12


def verdict(outcome: Outcome) -> str:
    error = outcome.error
    if error is None or isinstance(error, GameOverError):
        return "played"
    if isinstance(error, ConflictError):
        return "resynced"
    return "unconfirmed" if isinstance(error, gestures.UnconfirmedError) else "refused"


def notice(outcome: Outcome) -> str:
    """Why any of the actions were not played."""
    if outcome.game.is_finished:
        return _too_late(outcome)
    if isinstance(outcome.error, ConflictError):
        lost = _unplayed(outcome, NAMED_AT_THE_TABLE)
        sequel = f"Not played: {lost}." if lost else "Here is how it stands."
        return f"This game has moved on, perhaps in another tab. {sequel}"
    # The page answers a draw too many with its offer of a reset.
    return "" if isinstance(outcome.error, gestures.EmptyStockError) else str(outcome.error or "")


def spoken(outcome: Outcome) -> str:
    """The latest moves, for a screen reader."""
    describe, step = outcome.table.variant.describe, outcome.table.step
    moves = [engine.Action.of(move.action) for move in outcome.played[-MOVES_SPOKEN:]]
    said = [describe(move) for move in moves[:-1]]
    said += [describe(last, step.card if last == step.move else None) for last in moves[-1:]]
    return " ".join(f"{words.capitalize()}." for words in said)


def _too_late(outcome: Outcome) -> str:
    ending = outcome.game.ending
    lost = _unplayed(outcome, NAMED_ON_THE_RESULT)
    # A tap after the winning move has cost the player nothing.
    if not lost or ending == Game.Ending.WON:
        return ""
    cause = "Time ran out" if ending == Game.Ending.TIMEOUT else "The game was over"
    return f"{cause} before your last moves arrived. These did not count: {lost}."


def _unplayed(outcome: Outcome, most: int) -> str:
    game = outcome.game
    sent = [text for text in outcome.unplayed if not (game.is_finished and text == str(END))]
    runs = [(text, len(list(repeats))) for text, repeats in groupby(sent)]
    named = [
        gestures.describe(game.variant, text) + f" ({times} times)" * (times > 1)
        for text, times in runs[:most]
    ]
    return ", ".join(named) + " and all that followed" * (len(runs) > most)
