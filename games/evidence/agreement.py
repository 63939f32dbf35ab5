"""Long agreement with another line on the same deal."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from games.engine import Action, Game
from games.engine.course import Course
from games.engine.variant import Variant
from games.evidence.log import Log

CHOICES = 20
"""So many of the same free choices are a sign."""
MOVES_COMPARED = 400
"""Twice a long win. It bounds the cost of a log that goes round in circles."""


class Choices:
    """A game's card moves that stood, each under the board on which it was chosen."""

    def __init__(self, log: Log) -> None:
        self._course = course = log.course
        self._made = {
            (_key(course.variant, position), move.action): move
            for position, move in zip(course.positions, course.moves[:MOVES_COMPARED], strict=False)
            if move.action.target and move.number not in log.by_finish
        }
        self._is_free = cache(self._was_free)

    def shared_with(self, line: Sequence[Action]) -> int:
        """How many moves a line without undos also made, or 0 if too few were free choices."""
        turns = self._made.keys() & _turns(self._course, line)
        numbers = sorted(self._made[turn].number for turn in turns)
        free = 0
        # Hints are slow, so stop asking for them once the answer is known.
        for asked, number in enumerate(numbers):
            if free == CHOICES or free + len(numbers) - asked < CHOICES:
                break
            free += self._is_free(number)
        return len(numbers) if free == CHOICES else 0

    def _was_free(self, number: int) -> bool:
        """Whether a move was not forced, not the hint, and not made with Finish on offer."""
        move = self._course.at(number)
        table = self._course.picture(self._course.at(number - 1))
        if len(table.variant.choices(table.position, table.moves)) < 2 or table.finishing_moves():
            return False
        return move.action not in table.hints()[:1]


def solver_line(choices: Choices, line: Sequence[Action]) -> str | None:
    return _sentence(choices.shared_with(line), "the solver's line")


def earlier_game(choices: Choices, lines: Iterable[Sequence[Action]]) -> str | None:
    shared = next(filter(None, map(choices.shared_with, lines)), 0)
    return _sentence(shared, "an earlier game by somebody else")


def _sentence(shared: int, source: str) -> str | None:
    if not shared:
        return None
    return (
        f"On {shared} boards the player chose the same move as {source}, and at least "
        f"{CHOICES} of those choices are not explained by a hint, a forced move or Finish."
    )


def _turns(course: Course, line: Sequence[Action]) -> Iterator[tuple[str, Action]]:
    table = Game(course.variant, course.moments[0].step)
    for action in line[:MOVES_COMPARED]:
        yield _key(course.variant, table.position), table.act(action)


def _key(variant: Variant[Any], position: Any) -> str:
    """The board and not the position, so that two lines meet again after swapping two moves."""
    return repr(variant.board(position))
