"""The one definition of "better": a higher score, and then less time."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Result(NamedTuple):
    score: int
    time_ms: int

    @property
    def key(self) -> tuple[int, int]:
        """Sorts the best first."""
        return -self.score, self.time_ms


BEST_FIRST = ("-score", "time_ms")
"""The same order, for a query."""


def ranked(items: Iterable[T], result: Callable[[T], Result]) -> Iterator[tuple[int, T]]:
    """Each item with its rank, best first. Equal results share a rank: 1, 2, 2, 4."""
    rank, previous = 0, None
    for place, item in enumerate(sorted(items, key=lambda item: result(item).key), 1):
        if result(item) != previous:
            rank, previous = place, result(item)
        yield rank, item


def total(rounds: Iterable[Result | None], time_limit: int) -> Result:
    """A competition's result: a round counts at least 0, and a missed one takes the whole clock."""
    counted = [result or Result(0, time_limit * 1000) for result in rounds]
    return Result(sum(max(0, r.score) for r in counted), sum(r.time_ms for r in counted))
