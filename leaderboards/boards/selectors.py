"""Reading a board. Tallies answer "how many are ahead?", so nothing here walks the whole list."""

from functools import cached_property
from typing import NamedTuple

from django.core.paginator import Paginator

from accounts.models import User
from leaderboards.boards import days, keys
from leaderboards.boards.models import Board, BoardEntry

PAGE_SIZE = 50


class Row(NamedTuple):
    rank: int
    entry: BoardEntry


class Standings:
    """A board's rows, best first, as a sequence that a ``Paginator`` can slice."""

    def __init__(self, board: Board) -> None:
        self.board = board

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, places: slice) -> list[Row]:
        start, stop, _ = places.indices(len(self))
        return [Row(*row) for row in self.board.ladder.between(start, stop)]

    @property
    def pages(self) -> "Paginator[Row]":
        return Paginator(self, PAGE_SIZE)  # type: ignore[arg-type]  # It only ever takes slices.

    def row_of(self, player: User | None) -> Row | None:
        entry = self.board.rows.filter(player=player).first() if player else None
        return Row(self.board.ladder.rank(entry.sort_key), entry) if entry else None

    @cached_property
    def _size(self) -> int:
        return self.board.ladder.size()


def standings(slug: str, name: str) -> Standings:
    """One of a variant's leaderboards, as of now. ``name`` is among ``keys.TITLES``."""
    return Standings(keys.named(slug, name, days.today()))
