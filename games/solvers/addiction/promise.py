"""How promising a board looks: a sum of table entries, so that a slide changes only a few."""

from itertools import pairwise

from games.solvers.addiction.board import (
    CARD_OF,
    CODES,
    GAP,
    KINGS,
    SIZE,
    STRIDE,
    Board,
    cards_in,
    runs_of,
)

IN_RUN = 20


def _neighbours(left: int, right: int) -> int:
    if right == GAP:
        return -40 if left in KINGS else -15 if left == GAP else 0
    return 5 if right == left + 1 else 0


def _placing(card: int, cell: int) -> int:
    return -2 * abs(cell % STRIDE - (card % 16 - 1)) if card in CARD_OF else 0


NEIGHBOURS = tuple(tuple(_neighbours(left, right) for right in CODES) for left in CODES)
PLACING = tuple(tuple(_placing(card, cell) for cell in range(SIZE)) for card in CODES)


def promise(board: Board) -> int:
    return (
        IN_RUN * cards_in(runs_of(board))
        + sum(NEIGHBOURS[left][right] for left, right in pairwise(board))
        + sum(PLACING[card][cell] for cell, card in enumerate(board))
    )
