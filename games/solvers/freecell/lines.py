"""From the search's moves to the engine's, which name their cells and columns."""

from collections.abc import Iterable, Iterator, Sequence
from operator import eq

from games.engine import Action
from games.engine.cards import PACK
from games.engine.variants.freecell import CELLS, COLUMNS, FOUNDATION, FreeCell, Position, play
from games.solvers.detours import Line, without_detours
from games.solvers.freecell.table import CELL, HOME, SPACE, Move


def line_of(position: Position, moves: Iterable[Move]) -> Line:
    return without_detours(FreeCell(), position, _actions(position, moves), _shortcuts, eq)


def _actions(position: Position, moves: Iterable[Move]) -> Iterator[Action]:
    for card, target in moves:
        action = Action(PACK[card], _place(position, target))
        position = play(position, action)
        yield action


def _place(position: Position, target: int) -> str:
    if target == HOME:
        return FOUNDATION
    if target == CELL:
        return CELLS[position.cells.index(None)]
    end = () if target == SPACE else (PACK[target],)
    return COLUMNS[[column[-1:] for column in position.columns].index(end)]


def _shortcuts(line: Sequence[Action], index: int) -> Iterator[tuple[int, Sequence[Action]]]:
    """Leave out a card's move and its next; or make only the next, late or early."""
    for later in range(index + 1, len(line)):
        if line[later].source == line[index].source:
            between = line[index + 1 : later]
            for shorter in (between, [*between, line[later]], [line[later], *between]):
                yield later + 1, shorter
            return
