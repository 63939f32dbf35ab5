"""How many players a site holds. Run `python -m benchmarks.load`; a miss exits with 1.

On PostgreSQL it finds the most players who can each move once a second. On SQLite it has 50 move
as fast as they can.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.figures import Figure, percentile, report
from benchmarks.stage import PROJECT_DIR, call, running_site
from tests.support.site import Site

SECONDS = 15
P99_LIMIT = 100
FIRST_TRY = 120
SMALLEST_STEP = 1.12
ROUNDS = 8


class Trial(NamedTuple):
    players: int
    per_second: float
    p99: float
    errors: int

    @property
    def held(self) -> bool:
        kept_pace = self.per_second > 0.97 * self.players
        return kept_pace and self.p99 < P99_LIMIT and not self.errors


def trial(site: Site, players: int, *, floor: bool = False, pace: int = 1) -> Trial:
    plan = site.folder / "plan.json"
    sessions = call(site, "people:log_in", players)
    plan.write_text(
        json.dumps({"sessions": sessions, "floor": floor, "pace": pace, "seconds": SECONDS})
    )
    options = f"--headless --json --only-summary --users={players} --spawn-rate={players}"
    locustfile = Path(__file__).with_name("locustfile.py")
    done = subprocess.run(  # noqa: S603
        [sys.executable, "-m", "locust", "-f", locustfile, "--host", site.url, *options.split()],
        cwd=PROJECT_DIR,
        env=os.environ | {"PLAN": str(plan)},
        capture_output=True,
        timeout=600,
        check=False,
    )
    if b"num_requests" not in done.stdout:
        sys.exit(done.stderr.decode())
    [stats] = json.loads(done.stdout)
    times = [int(ms) for ms, count in stats["response_times"].items() for _ in range(count)]
    p99 = percentile(times, 99)
    result = Trial(players, stats["num_requests"] / SECONDS, p99, stats["num_failures"])
    sys.stderr.write(f"{'Floor' if floor else 'Moves'}: {result}\n")
    return result


def staircase(site: Site, *, floor: bool) -> Iterator[int]:
    """Yield the most players held so far. Try more after a success and fewer after a failure."""
    most, players, step, went_up = 0, FIRST_TRY, 1.6, True
    while True:
        held = trial(site, players, floor=floor).held
        most = max(most, players * held)
        if held != went_up:
            step = max(step**0.5, SMALLEST_STEP)
        players, went_up = round(players * step if held else players / step), held
        yield most


def on_postgresql(site: Site) -> Iterator[Figure]:
    # In turns, because a shared machine's speed drifts from minute to minute.
    turns = zip(staircase(site, floor=True), staircase(site, floor=False), strict=True)
    *_, (floor, moving) = islice(turns, ROUNDS)
    yield Figure("Players that the floor holds", floor, "")
    yield Figure("Players that the table holds", moving, "")
    yield Figure("The table against the floor", moving / floor, "times", least=0.5)


def on_sqlite(site: Site) -> Iterator[Figure]:
    result = trial(site, 50, pace=0)
    yield Figure("50 players without a pause: moves", result.per_second, "a second")
    yield Figure("50 players without a pause: p99", result.p99, "ms")
    yield Figure("Errors", result.errors, "", 0)
    yield Figure("“database is locked” in the log", site.log.count("database is locked"), "", 0)


def measure() -> Iterator[Figure]:
    with running_site() as site:
        yield from on_postgresql(site) if "DATABASE_URL" in site.environment else on_sqlite(site)


if __name__ == "__main__":
    sys.exit(report(measure()))
