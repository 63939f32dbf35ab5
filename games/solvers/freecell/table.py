"""FreeCell as the search sees it: cards are bytes, and neither cells nor columns have an order."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from games.engine.building import PARENTS
from games.engine.cards import KING, PACK, SUITS, is_red
from games.engine.variants.freecell import Position

CODE = {card: code for code, card in enumerate(PACK)}
"""A card's code is 4 * (rank - 1) + suit."""
HOME, CELL, SPACE = range(len(PACK), len(PACK) + 3)
BAR = b"|"
ONE = [bytes([code]) for code in CODE.values()]
LIES_ON = [tuple(CODE[parent] for parent in PARENTS[card]) for card in PACK]
OPPOSITES = [
    [other for other in range(len(SUITS)) if is_red(PACK[other]) != is_red(ace)]
    for ace in PACK[: len(SUITS)]
]

Move: TypeAlias = tuple[int, int]
"""A card, and the card that it goes on, or ``HOME``, ``CELL`` or ``SPACE``."""


class Table(NamedTuple):
    heights: bytes
    cells: bytes
    columns: list[bytes]

    @classmethod
    def of(cls, position: Position) -> "Table":
        cells = bytes(CODE[card] for card in position.cells if card)
        columns = [bytes(CODE[card] for card in column) for column in position.columns]
        return cls(bytes(position.foundations), cells, columns)

    @classmethod
    def unpack(cls, key: bytes) -> "Table":
        heights, cells, *columns = key.split(BAR)
        return cls(heights, cells, columns)

    def pack(self) -> bytes:
        return BAR.join([self.heights, bytes(sorted(self.cells)), *sorted(self.columns)])

    @property
    def won(self) -> bool:
        return min(self.heights) == KING


def safe_cards(heights: bytes) -> list[int]:
    """The cards that can go up and are no longer needed to hold another."""
    safe = []
    for suit, height in enumerate(heights):
        one, other = OPPOSITES[suit]
        lowest = min(heights[one], heights[other], heights[3 - suit] + 1)
        if height < KING and height <= lowest + 1:
            safe.append(4 * height + suit)
    return safe


def sent_home(table: Table, card: int) -> Table:
    heights = bytearray(table.heights)
    heights[card & 3] += 1
    columns = [column.removesuffix(ONE[card]) for column in table.columns]
    return Table(bytes(heights), table.cells.replace(ONE[card], b""), columns)


def settle(table: Table) -> tuple[Table, list[Move]]:
    """Send up every safe card."""
    moves: list[Move] = []
    while True:
        free = table.cells + b"".join([column[-1:] for column in table.columns])
        ready = [card for card in safe_cards(table.heights) if card in free]
        if not ready:
            return table, moves
        for card in ready:
            table = sent_home(table, card)
            moves.append((card, HOME))


def successors(table: Table, cell_count: int) -> Iterator[tuple[Move, Table]]:
    """Every move, but to only one empty cell and one empty column."""
    heights, cells, columns = table
    ends = {column[-1]: index for index, column in enumerate(columns) if column}
    space = columns.index(b"") if len(ends) < len(columns) else None
    most = (cell_count - len(cells) + 1) << (len(columns) - len(ends))

    for card in (*cells, *ends):
        if heights[card & 3] == card >> 2:
            yield (card, HOME), sent_home(table, card)
    for card in cells:
        for target, index in _places(card, ends, space):
            after = columns.copy()
            after[index] += ONE[card]
            yield (card, target), Table(heights, cells.replace(ONE[card], b""), after)
    for top, source in ends.items():
        column = columns[source]
        for length in range(1, most + 1):
            card, rest = column[-length], column[:-length]
            for target, index in _places(
                card, ends, space if rest and 2 * length <= most else None
            ):
                after = columns.copy()
                after[source] = rest
                after[index] += column[-length:]
                yield (card, target), Table(heights, cells, after)
            if not rest or rest[-1] not in LIES_ON[card]:
                break
        if len(cells) < cell_count:
            after = columns.copy()
            after[source] = column[:-1]
            yield (top, CELL), Table(heights, cells + ONE[top], after)


def _places(card: int, ends: dict[int, int], space: int | None) -> list[tuple[int, int]]:
    places = [(parent, ends[parent]) for parent in LIES_ON[card] if parent in ends]
    return places if space is None else [*places, (SPACE, space)]
