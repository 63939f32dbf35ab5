"""What examining a game costs on a crowded deal. Run `python -m benchmarks.examining`."""

import sys
from collections.abc import Iterator

from benchmarks.figures import Figure, report
from benchmarks.stage import call, running_site
from games.engine import VARIANTS

CROWD = 10_000


def measure() -> Iterator[Figure]:
    with running_site() as site:
        # Or its worker would share the processor.
        site.stop()
        for slug in VARIANTS:
            ms = call(site, "examining:time_in_a_crowd", slug, CROWD)
            yield Figure(f"{slug}: examining a copy among {CROWD:,} games", ms, "ms")


if __name__ == "__main__":
    sys.exit(report(measure()))
