"""The points that a game left on the table.

A cost is never estimated: the rules score the same moves again, from a position whose ``streak``
or ``reshuffles_left`` is what it would have been. A variant that scores either uses those names.
"""

from itertools import pairwise
from typing import Any, NamedTuple

from games.engine.actions import RESHUFFLE
from games.engine.course import Course, Moment


class Break(NamedTuple):
    move: Moment
    length: int
    next_length: int
    cost: int
    """What the next streak would have gained by carrying on from this one."""


class Charge(NamedTuple):
    """Points given up for each use of one action."""

    label: str
    numbers: list[int]
    cost: int
    undone: int = 0
    """How many of the uses were undone, and paid for all the same."""


def breaks(course: Course) -> list[Break]:
    found: list[Break] = []
    for index, (before, after) in enumerate(_streaks(course)):
        if after < before:
            found.append(Break(course.moves[index], before, 0, 0))
        elif after > before and found:
            last = found[-1]
            cost = last.cost + _gain(course, index, last.length)
            found[-1] = last._replace(next_length=after, cost=cost)
    return found


def cost_of_all_breaks(course: Course) -> int:
    """What the same moves would have gained if no streak had been broken."""
    carried = cost = 0
    for index, (before, after) in enumerate(_streaks(course)):
        if after < before:
            carried += before - after
        elif after > before:
            cost += _gain(course, index, carried)
    return cost


def fees(course: Course) -> list[Charge]:
    charges = []
    for word, fee in course.variant.fees.items():
        if uses := [moment for moment in course.moments if moment.action.source == word]:
            numbers, undone = [use.number for use in uses], sum(use.undone for use in uses)
            charges.append(Charge(fee.label, numbers, fee.points * len(numbers), undone))
    return charges


def reshuffles(course: Course) -> Charge | None:
    """The bonus that the final position would have had with its reshuffles unused."""
    numbers = [move.number for move in course.moves if move.action == RESHUFFLE]
    if not numbers:
        return None
    final = course.positions[-1]
    unused = final._replace(reshuffles_left=final.reshuffles_left + len(numbers))
    cost = _points(course, unused) - _points(course, final)
    return Charge("Reshuffles", numbers, cost) if cost else None


def _streaks(course: Course) -> list[tuple[int, int]]:
    """The streak before and after each move."""
    streaks = list(map(course.variant.streak, course.positions))
    return list(pairwise(streaks))


def _gain(course: Course, index: int, carried: int) -> int:
    """How much more a move would have scored in a streak that was longer by ``carried``."""
    position = course.positions[index]
    longer = position._replace(streak=position.streak + carried)
    after = course.variant.play(longer, course.moves[index].action)
    return _points(course, after) - _points(course, course.positions[index + 1])


def _points(course: Course, position: Any) -> int:
    return sum(course.variant.points(position).values())
