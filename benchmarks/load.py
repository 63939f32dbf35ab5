"""How many players a site holds. Run `python -m benchmarks.load`; a miss exits with 1.

On PostgreSQL it finds the most players who can each move once a second. On SQLite it has 50 move
as fast as they can.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.figures import Figure, percentile, report
from benchmarks.stage import PROJECT_DIR, call, running_site
from tests.support.site import Site

SECONDS = 20
P99_LIMIT = 100
FIRST_TRY = 120
PRECISION = 1.08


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


def most_players(site: Site, *, floor: bool) -> int:
    """Double until a trial fails, then close in."""
    held, failed, players = 0, 0, FIRST_TRY
    while not failed or failed > max(held * PRECISION, held + 5):
        if trial(site, players, floor=floor).held:
            held = players
        else:
            failed = players
        players = (held + failed) // 2 if failed else 2 * held
    return held


def on_postgresql(site: Site) -> Iterator[Figure]:
    yield (floor := Figure("Players that the floor holds", most_players(site, floor=True), ""))
    yield (moving := Figure("Players that the table holds", most_players(site, floor=False), ""))
    yield Figure("The table against the floor", moving.value / floor.value, "times", least=0.5)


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
