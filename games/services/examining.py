"""Looking through a verified game for signs of cheating. A sign is evidence, never a verdict."""

from typing import NamedTuple

from games import selectors
from games.engine.course import Course
from games.evidence import timing
from games.evidence.log import Log
from games.models import Game


class Sign(NamedTuple):
    kind: str
    detail: str


def examine(game: Game) -> list[Sign]:
    """The signs in a finished game that has passed verification, at most one of a kind."""
    detail = timing.pace(_log_of(game))
    return [Sign("pace", detail)] if detail else []


def _log_of(game: Game) -> Log:
    rows = game.moves.values_list("seq", "by_finish", "batched", named=True)
    return Log(
        Course.of(selectors.replay_of(game)),
        by_finish=frozenset(row.seq for row in rows if row.by_finish),
        batched=frozenset(row.seq for row in rows if row.batched),
    )
