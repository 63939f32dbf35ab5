"""Beam search over slides, from one reshuffle to the next."""

from collections.abc import Iterable
from itertools import pairwise
from operator import itemgetter
from typing import TypeAlias

from games.solvers.addiction.board import (
    GAP,
    STRIDE,
    TAKES,
    Board,
    Runs,
    Slide,
    cards_in,
    complete,
    runs_of,
    slide_between,
)
from games.solvers.addiction.promise import IN_RUN, NEIGHBOURS, PLACING, promise
from games.solvers.budget import Budget

Node: TypeAlias = tuple[int, Board, Board | None, Runs]
"""A board's promise, the board, the board before it, and its runs."""

BOARDS_BETWEEN_CHECKS = 256


class OutOfBudgetError(Exception):
    """The search has used its time or its memory."""


class Beam:
    """Breadth-first search that keeps only the `width` most promising boards at each depth."""

    def __init__(self, width: int, budget: Budget, room: int) -> None:
        self.width = width
        self.budget = budget
        self.room = room
        self.parents: dict[Board, Board | None] = {}
        self.reached: dict[Runs, Board] = {}
        """The first board that had each set of runs."""
        self.overflowed = False
        """While this is false no board has been dropped, so the search is complete."""

    def run(self, starts: Iterable[Board]) -> Board | None:
        """Search until a board is won, and return it, or until no slide gives a new board."""
        layer: list[Node] = [(promise(board), board, None, runs_of(board)) for board in starts]
        while layer:
            if len(layer) > self.width:
                self.overflowed = True
                layer.sort(key=itemgetter(0), reverse=True)
                del layer[self.width :]
            for _, board, parent, runs in layer:
                self.parents[board] = parent
                if runs not in self.reached:
                    self.reached[runs] = board
                    if complete(runs):
                        return board
            children: dict[Board, Node] = {}
            for first in range(0, len(layer), BOARDS_BETWEEN_CHECKS):
                if self.budget.spent() or len(self.parents) + len(children) > self.room:
                    raise OutOfBudgetError
                self.expand(layer[first : first + BOARDS_BETWEEN_CHECKS], children)
            layer = list(children.values())
        return None

    def expand(self, nodes: list[Node], children: dict[Board, Node]) -> None:
        """Add every new board that is one slide away. Nearly all the time is spent here."""
        parents = self.parents
        after_gap = NEIGHBOURS[GAP]
        for score, board, _, runs in nodes:
            gap = 0
            for _ in range(4):
                gap = board.find(GAP, gap + 1)
                left = board[gap - 1]
                for card in TAKES[left]:
                    source = board.find(card)
                    cells = bytearray(board)
                    cells[source] = GAP
                    cells[gap] = card
                    child = bytes(cells)
                    if child in children or child in parents:
                        continue
                    after_card, placing = NEIGHBOURS[card], PLACING[card]
                    # The card is lifted, leaving a fifth gap, and then put down.
                    after_left, right = NEIGHBOURS[board[source - 1]], board[source + 1]
                    new = score - placing[source] + after_left[GAP] - after_left[card]
                    new += after_gap[right] - after_card[right]
                    after_left, right = NEIGHBOURS[left], child[gap + 1]
                    new += placing[gap] + after_left[card] - after_left[GAP]
                    new += after_card[right] - after_gap[right]
                    # Runs change only when a card lands in its own column: 2s first, and so on.
                    if gap % STRIDE == card % 16 - 1:
                        new_runs = runs_of(child)
                        new += IN_RUN * (cards_in(new_runs) - cards_in(runs))
                        children[child] = (new, child, board, new_runs)
                    else:
                        children[child] = (new, child, board, runs)

    def path_to(self, board: Board) -> tuple[Board, list[Slide]]:
        """The start that led to a board, and the slides from there."""
        boards = [board]
        while parent := self.parents[boards[-1]]:
            boards.append(parent)
        boards.reverse()
        return boards[0], [slide_between(*pair) for pair in pairwise(boards)]
