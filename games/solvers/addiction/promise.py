"""How promising a board looks: a sum of table entries, so that a slide changes only a few.

The weights are rounded from a fit that tells boards on winning lines from others in their beam.
"""

from itertools import pairwise

from games.engine.cards import KING
from games.engine.variants.addiction import WIDTH
from games.solvers.addiction.board import (
    CARD_OF,
    CODES,
    GAP,
    KINGS,
    SIZE,
    STRIDE,
    SUIT_STEP,
    TWOS,
    Board,
    cards_in,
    home_column,
    runs_of,
)

IN_RUN = 17
COST_OF_A_HOP = 80
"""Charged when a 2 changes rows, or a beam would fill up with 2s changing places."""
RIGHT_OF_HOME = (30, 50, 32, 10, -12, -25, -32)
"""By how many columns. One is best, since it leaves the row a cell to work with."""


def _neighbours(left: int, right: int) -> int:
    if left not in CARD_OF:
        return 20 if right == GAP else 0
    if right == GAP:
        # A gap after a king is dead, and one after a low card has the longest future.
        return -145 if left in KINGS else 3 * (6 - left % SUIT_STEP)
    if right == left + 1:
        return 35 if left in TWOS else 12
    same_suit = left // SUIT_STEP == right // SUIT_STEP
    return -20 if same_suit and right > left else 0


def _placing(card: int, column: int) -> int:
    if card not in CARD_OF:
        return 0
    offset = min(column - home_column(card), len(RIGHT_OF_HOME) - 1)
    worth = RIGHT_OF_HOME[offset] if offset >= 0 else 0
    if column == 1:
        # Starting a row spends a gap that had a choice of four cards, so it should not be rushed.
        return worth + (-50 if card in TWOS else 15)
    if column == WIDTH:
        # Nothing can follow a card here, which is harmless only for a king.
        return worth - (15 if card % SUIT_STEP == KING else 40)
    return worth


NEIGHBOURS = tuple(tuple(_neighbours(left, right) for right in CODES) for left in CODES)
PLACING = tuple(tuple(_placing(card, cell % STRIDE) for cell in range(SIZE)) for card in CODES)


def promise(board: Board) -> int:
    return (
        IN_RUN * cards_in(runs_of(board))
        + sum(NEIGHBOURS[left][right] for left, right in pairwise(board))
        + sum(PLACING[card][cell] for cell, card in enumerate(board))
    )
