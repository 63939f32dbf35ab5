"""A board as 57 bytes: the four rows, with an edge before each and after the last.

A card is 16 times its suit plus its rank, so the card that follows it is the next number.
"""

from typing import NamedTuple, TypeAlias

from games.engine import Action
from games.engine.cards import ACE, KING, PACK, SUITS, rank, suit
from games.engine.variants import addiction as rules

Board: TypeAlias = bytes
Runs: TypeAlias = tuple[bytes, ...]

GAP = 0
EDGE = 1
SUIT_STEP = 16
CODES = range(4 * SUIT_STEP)
STRIDE = rules.WIDTH + 1
ROW_STARTS = tuple(range(1, 4 * STRIDE, STRIDE))
SIZE = 4 * STRIDE + 1

CODE_OF = {
    card: SUIT_STEP * SUITS.index(suit(card)) + rank(card) for card in PACK if rank(card) != ACE
}
CARD_OF = {code: card for card, code in CODE_OF.items()}
TWOS = tuple(CODE_OF[two] for two in rules.TWOS)
KINGS = tuple(code for card, code in CODE_OF.items() if rank(card) == KING)
_FOLLOWERS = {EDGE: TWOS} | {card: (card + 1,) for card in CARD_OF if card not in KINGS}
TAKES = tuple(_FOLLOWERS.get(left, ()) for left in CODES)
"""The cards that a gap takes, by what is on its left."""

_CELLS = tuple(cell for cell in range(SIZE) if cell % STRIDE)
_PLACE_OF = dict(zip(_CELLS, rules.PLACES, strict=True))


class Slide(NamedTuple):
    card: int
    cell: int

    @property
    def action(self) -> Action:
        return Action(CARD_OF[self.card], _PLACE_OF[self.cell])


def pack(cells: rules.Cells) -> Board:
    board = bytearray([EDGE] * SIZE)
    for cell, card in zip(_CELLS, cells, strict=True):
        board[cell] = CODE_OF[card] if card else GAP
    return bytes(board)


def home_column(card: int) -> int:
    """Where the card stands in a run, counting from 1."""
    return card % SUIT_STEP - 1


def slid(board: Board, source: int, gap: int) -> Board:
    cells = bytearray(board)
    cells[gap] = cells[source]
    cells[source] = GAP
    return bytes(cells)


def reshuffle(board: Board, seed: str, reshuffles_left: int) -> Board:
    cells = tuple(CARD_OF.get(board[cell]) for cell in _CELLS)
    return pack(rules.reshuffle(rules.Position(cells, seed, reshuffles_left)).cells)


def run_at(board: Board, start: int) -> bytes:
    end = start
    if board[start] in TWOS:
        end += 1
        while board[end] == board[end - 1] + 1:
            end += 1
    return board[start:end]


def runs_of(board: Board) -> Runs:
    """All that a reshuffle keeps of a board."""
    return tuple([run_at(board, start) for start in ROW_STARTS])


def cards_in(runs: Runs) -> int:
    return sum(map(len, runs))


def complete(runs: Runs) -> bool:
    return cards_in(runs) == len(CODE_OF)


def slide_between(before: Board, after: Board) -> Slide:
    cell = next(cell for cell in _CELLS if before[cell] == GAP != after[cell])
    return Slide(after[cell], cell)
