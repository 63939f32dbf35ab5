"""Changing a board's entries and its tallies together. The caller holds the variant's lock."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from leaderboards.boards.models import Board, BoardEntry, Tally

T = TypeVar("T")

BATCH = 500


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    """Few enough at a time for any database's limit on a query's parameters."""
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch


def replace(board: Board, old: Sequence[BoardEntry], new: Sequence[BoardEntry]) -> None:
    for batch in batches(old):
        BoardEntry.objects.filter(pk__in=[entry.pk for entry in batch]).delete()
    if new:
        Board.objects.bulk_create([board], ignore_conflicts=True)
        BoardEntry.objects.bulk_create(new, batch_size=BATCH)
    changes = _buckets(new)
    changes.subtract(_buckets(old))
    _adjust(board, changes)


def recount(board: Board) -> None:
    board.tallies.all().delete()
    _adjust(board, _buckets(board.entries.iterator()))


def _buckets(entries: Iterable[BoardEntry]) -> Counter[tuple[int, int]]:
    return Counter((shift, entry.sort_key >> shift) for entry in entries for shift in Tally.SHIFTS)


def _adjust(board: Board, changes: Counter[tuple[int, int]]) -> None:
    for batch in batches(place for place, change in changes.items() if change):
        sizes = {place: changes[place] for place in batch}
        nearby = board.tallies.filter(shift__in=Tally.SHIFTS, bucket__in=[b for _, b in batch])
        stale = [tally for tally in nearby if (tally.shift, tally.bucket) in sizes]
        for tally in stale:
            sizes[tally.shift, tally.bucket] += tally.size
        Tally.objects.filter(pk__in=[tally.pk for tally in stale]).delete()
        Tally.objects.bulk_create(
            Tally(board=board, shift=shift, bucket=bucket, size=size)
            for (shift, bucket), size in sizes.items()
            if size
        )
