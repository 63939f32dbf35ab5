"""Reading a board. Tallies answer "how many are ahead?", so nothing here walks the whole list."""

from functools import cached_property
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import F, QuerySet, Sum

from accounts.models import User
from leaderboards.boards import days, keys
from leaderboards.boards.models import Board, BoardEntry, Tally

PAGE_SIZE = 50


class Row(NamedTuple):
    rank: int
    entry: BoardEntry

    @property
    def order(self) -> tuple[int, int]:
        return self.entry.sort_key, self.entry.player_id


class Standings:
    """A board's rows, best first, as a sequence that a ``Paginator`` can slice."""

    def __init__(self, board: Board) -> None:
        self.board = board

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, places: slice) -> list[Row]:
        start, stop, _ = places.indices(len(self))
        if start >= stop:
            return []
        floor, skip = self._seek(start)
        following = self._entries().filter(sort_key__gte=floor).order_by("sort_key", "player_id")
        rows: list[Row] = []
        for place, entry in enumerate(following[skip : skip + stop - start], start + 1):
            if not rows:
                rank = self._rank(entry.sort_key)
            elif entry.sort_key != rows[-1].entry.sort_key:
                rank = place
            rows.append(Row(rank, entry))
        return rows

    @property
    def pages(self) -> "Paginator[Row]":
        return Paginator(self, PAGE_SIZE)  # type: ignore[arg-type]  # It only ever takes slices.

    def row_of(self, player: User | None) -> Row | None:
        entry = self._entries().filter(player=player).first() if player else None
        return Row(self._rank(entry.sort_key), entry) if entry else None

    @cached_property
    def _size(self) -> int:
        return _total(self.board.tallies.filter(shift=Tally.SHIFTS[0]))

    def _entries(self) -> QuerySet[BoardEntry]:
        revealed_at = F("game__deal__revealed_at")
        return self.board.entries.select_related("player").annotate(revealed_at=revealed_at)

    def _buckets(self, shift: int, floor: int | None) -> QuerySet[Tally]:
        buckets = self.board.tallies.filter(shift=shift)
        return buckets if floor is None else buckets.filter(bucket__gte=floor >> shift)

    def _rank(self, key: int) -> int:
        """One more than the entries ahead: whole buckets first, then ever smaller ones."""
        ahead, floor = 0, None
        for shift in Tally.SHIFTS:
            ahead += _total(self._buckets(shift, floor).filter(bucket__lt=key >> shift))
            floor = key >> shift << shift
        return 1 + ahead + self.board.entries.filter(sort_key__gte=floor, sort_key__lt=key).count()

    def _seek(self, skip: int) -> tuple[int, int]:
        """Where the smallest bucket that holds a place starts, and how far into it the place is."""
        floor = ceiling = None
        for shift in Tally.SHIFTS:
            buckets = self._buckets(shift, floor)
            if ceiling is not None:
                buckets = buckets.filter(bucket__lt=ceiling >> shift)
            for bucket, size in buckets.order_by("bucket").values_list("bucket", "size"):
                floor, ceiling = bucket << shift, (bucket + 1) << shift
                if skip < size:
                    break
                skip -= size
        return floor or 0, skip


def standings(slug: str, name: str) -> Standings:
    """One of a variant's leaderboards, as of now. ``name`` is among ``keys.TITLES``."""
    return Standings(keys.named(slug, name, days.today()))


def _total(tallies: QuerySet[Tally]) -> int:
    total: int = tallies.aggregate(total=Sum("size", default=0))["total"]
    return total
