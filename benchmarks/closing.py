"""Closing a competition, on PostgreSQL. Run `python -m benchmarks.closing`; a miss exits with 1."""

import sys
from collections.abc import Iterator
from statistics import median

from benchmarks.figures import Figure, report
from benchmarks.stage import call, need_postgresql, running_site

SMALL, LARGE = 1_000, 10_000
REPEATS = 3


def measure() -> Iterator[Figure]:
    need_postgresql()
    with running_site() as site:
        # Or its worker would race for the close.
        site.stop()
        seconds = call(site, "competitions:closing_times", [SMALL, LARGE] * REPEATS)
    small, large = median(seconds[::2]), median(seconds[1::2])
    yield Figure(f"Closing with {SMALL:,} entrants and three rounds", small, "s")
    yield Figure(f"Closing with {LARGE:,}", large, "s")
    yield Figure("The one against the other", large / small, "times", 12)


if __name__ == "__main__":
    sys.exit(report(measure()))
