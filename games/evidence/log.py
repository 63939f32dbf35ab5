"""A game as the server received it."""

from dataclasses import dataclass
from functools import cached_property

from games.engine.course import Course, Moment


@dataclass(frozen=True)
class Log:
    course: Course
    by_finish: frozenset[int] = frozenset()
    """The numbers of the moves that Finish played."""
    batched: frozenset[int] = frozenset()
    """The numbers of the actions that arrived in one request with the action before."""

    @cached_property
    def by_hand(self) -> list[Moment]:
        return [m for m in self.course.moments[1:] if m.number not in self.by_finish]

    @cached_property
    def fresh(self) -> frozenset[int]:
        """The numbers of the card moves, by hand, that led where the game had not been before.

        The others need no aim: a key can be held to draw, undo, redo or send a card to and fro.
        """
        first = {m.step.position: m for m in reversed(self.course.moments)}
        return frozenset(m.number for m in first.values() if m.action.target) - self.by_finish
