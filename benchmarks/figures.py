"""What every benchmark prints."""

import os
import statistics
import sys
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    limit: float | None = None
    least: float | None = None

    @property
    def missed(self) -> bool:
        too_high = self.limit is not None and self.value > self.limit
        return too_high or (self.least is not None and self.value < self.least)

    def __str__(self) -> str:
        bounds = (("at most", self.limit), ("at least", self.least))
        target = "".join(f"{words} {bound:g}" for words, bound in bounds if bound is not None)
        return f"{self.name:<60}{self.value:10.2f} {self.unit:<12}{target}{' MISSED' * self.missed}"


def percentile(values: Sequence[float], share: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[share - 1]


def report(figures: Iterable[Figure]) -> int:
    """Print figures as they come, and return an exit status: 1 if a target was missed."""
    missed = False
    for figure in figures:
        sys.stdout.write(f"{figure}\n")
        sys.stdout.flush()
        missed |= figure.missed
    sys.stdout.write(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.\n")
    return int(missed)
