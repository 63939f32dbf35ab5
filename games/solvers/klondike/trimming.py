"""Cutting detours out of plans and lines."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import TypeVar

from games.engine import Action
from games.engine.variants.klondike import rules
from games.engine.variants.klondike.rules import Position
from games.solvers.klondike.scheduling import Line
from games.solvers.klondike.table import Plan, Table

Move = TypeVar("Move", bound=tuple[object, object])


def trim_plan(table: Table, plan: Plan) -> Plan:
    """Drop steps that the win does not need, which also holds cards back for the last streak."""
    while True:
        length = len(plan)
        states = table.states_of(plan)
        for index in reversed(range(length)):
            rest = plan[index:]
            plan = plan[:index] + next(
                (cut for cut in _without_first(rest) if table.wins(states[index], cut)), rest
            )
        if len(plan) == length:
            return plan


def trim_line(position: Position, line: Line) -> Line:
    while True:
        length = len(line)
        positions = list(accumulate(line, rules.play, initial=position))
        for index in reversed(range(length)):
            move, later = line[index], line[index + 1 :]
            if move.target and any(other.source == move.source for other in later):
                rest = list(line[index:])
                cuts = (cut for cut in _without_first(rest) if _wins(positions[index], cut))
                line = (*line[:index], *next(cuts, rest))
        if len(line) == length:
            return line


def _without_first(moves: list[Move]) -> Iterator[list[Move]]:
    """Without the first move, then also without the next move of the same card."""
    first, *rest = moves
    yield rest
    for index, move in enumerate(rest):
        if move[0] == first[0]:
            yield rest[:index] + rest[index + 1 :]
            return


def _wins(position: Position, line: Sequence[Action]) -> bool:
    for move in line:
        if move not in rules.moves(position):
            return False
        position = rules.play(position, move)
    return not (position.stock or position.waste or any(position.up))
