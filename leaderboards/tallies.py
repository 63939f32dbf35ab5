"""Ranks and pages of a long list that keeps changing, without counting the rows ahead.

Each row has a ``sort_key``. Beside the rows, nested tallies say how many keys fall in each bucket.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from django.db import models
from django.db.models import QuerySet, Sum

from leaderboards.ranking import Result

T = TypeVar("T")

BATCH = 500
TIME_BITS = 32
"""Room for 49 days of milliseconds, more than all the clocks of the longest competition."""
SHIFTS = (TIME_BITS + 6, TIME_BITS, 17, 10)
"""Buckets within buckets: 64 scores, one score, about two minutes, about a second."""


def sort_key(result: Result) -> int:
    """``Result.key`` as one number, so that a range of results is a range of an index."""
    major, minor = result.key
    return (major << TIME_BITS) + minor


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    """Few enough at a time for any database's limit on a query's parameters."""
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch


class BaseTally(models.Model):
    """How many of a list's rows have ``sort_key >> shift`` equal to ``bucket``."""

    shift = models.PositiveSmallIntegerField()
    bucket = models.BigIntegerField()
    size = models.PositiveIntegerField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.size} in a bucket"


class Ladder:
    """One list's rows and its tallies. Whoever changes either holds that list's lock."""

    def __init__(self, rows: QuerySet[Any], model: type[BaseTally], **owner: models.Model) -> None:
        self._rows = rows
        self._tallies: QuerySet[Any] = QuerySet(model).filter(**owner)
        self._owner = owner

    def size(self) -> int:
        return _total(self._tallies.filter(shift=SHIFTS[0]))

    def rank(self, key: int) -> int:
        """One more than the rows ahead: whole buckets first, then ever smaller ones."""
        ahead, floor = 0, None
        for shift in SHIFTS:
            ahead += _total(self._buckets(shift, floor).filter(bucket__lt=key >> shift))
            floor = key >> shift << shift
        return 1 + ahead + self._rows.filter(sort_key__gte=floor, sort_key__lt=key).count()

    def between(self, start: int, stop: int) -> Iterator[tuple[int, Any]]:
        """The rows of a slice, best first, each with its rank."""
        if start >= stop:
            return
        floor, skip = self._seek(start)
        following = self._rows.filter(sort_key__gte=floor).order_by("sort_key", "player_id")
        rank, previous = 0, None
        for place, row in enumerate(following[skip : skip + stop - start], start + 1):
            if previous is None:
                # A page may begin in the middle of a tie, whose rank belongs to an earlier one.
                rank = self.rank(row.sort_key)
            elif row.sort_key != previous:
                rank = place
            previous = row.sort_key
            yield rank, row

    def retally(self, *, gone: Iterable[int] = (), come: Iterable[int] = ()) -> None:
        """Follow a change to the rows, given the sort keys that it removed and added."""
        changes = _buckets_of(come)
        changes.subtract(_buckets_of(gone))
        for batch in batches(place for place, change in changes.items() if change):
            sizes = {place: changes[place] for place in batch}
            nearby = self._tallies.filter(shift__in=SHIFTS, bucket__in=[b for _, b in batch])
            stale = [tally for tally in nearby if (tally.shift, tally.bucket) in sizes]
            for tally in stale:
                sizes[tally.shift, tally.bucket] += tally.size
            self._tallies.filter(pk__in=[tally.pk for tally in stale]).delete()
            self._tallies.bulk_create(
                self._tallies.model(shift=shift, bucket=bucket, size=size, **self._owner)
                for (shift, bucket), size in sizes.items()
                if size
            )

    def recount(self) -> None:
        self._tallies.delete()
        self.retally(come=self._rows.values_list("sort_key", flat=True).iterator())

    def _buckets(self, shift: int, floor: int | None) -> QuerySet[Any]:
        buckets = self._tallies.filter(shift=shift)
        return buckets if floor is None else buckets.filter(bucket__gte=floor >> shift)

    def _seek(self, skip: int) -> tuple[int, int]:
        """Where the smallest bucket that holds a place starts, and how far into it the place is."""
        floor = ceiling = None
        for shift in SHIFTS:
            buckets = self._buckets(shift, floor)
            if ceiling is not None:
                buckets = buckets.filter(bucket__lt=ceiling >> shift)
            for bucket, size in buckets.order_by("bucket").values_list("bucket", "size"):
                floor, ceiling = bucket << shift, (bucket + 1) << shift
                if skip < size:
                    break
                skip -= size
        return floor or 0, skip


def _buckets_of(keys: Iterable[int]) -> Counter[tuple[int, int]]:
    return Counter((shift, key >> shift) for key in keys for shift in SHIFTS)


def _total(tallies: QuerySet[Any]) -> int:
    total: int = tallies.aggregate(total=Sum("size", default=0))["total"]
    return total
