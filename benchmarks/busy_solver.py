"""Does a busy solver delay anybody? Run `python -m benchmarks.busy_solver`; a miss exits with 1."""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from statistics import median

import psutil

from benchmarks.figures import Figure, report
from benchmarks.players import Player, Visitor
from benchmarks.stage import call, running_site
from tests.support.site import wait_for

GAMES = 40


def until_verified(visitor: Visitor, game_id: str) -> float:
    start = time.perf_counter()
    while json.loads(visitor.ask(f"/api/v1/games/{game_id}/").body)["verification"] != "verified":
        time.sleep(0.005)
    return (time.perf_counter() - start) * 1000


def measure() -> Iterator[Figure]:
    """The pool is too large to fill, and the solver is frozen for every other game."""
    times = defaultdict(list)
    with running_site(EVENHAND_POOL_SIZE="1000") as site:
        solver = psutil.Process(site.pid("solver"))
        wait_for(lambda: solver.cpu_percent(interval=3) > 90, "the solver to be busy")
        visitor = Visitor(site.url, *call(site, "people:log_in", 1))
        player, shares = Player(visitor, "klondike"), []
        for busy in (False, True) * (GAMES // 2):
            (solver.resume if busy else solver.suspend)()
            solver.cpu_percent()
            times["A move", busy] += [player.move() for _ in player.line]
            times["A verification", busy].append(until_verified(visitor, player.table.id))
            shares += [solver.cpu_percent()] * busy
    yield Figure("The solver's share of a core while busy", median(shares), "%", least=50)
    for name in ("A move", "A verification"):
        idle, busy_time = median(times[name, False]), median(times[name, True])
        yield Figure(f"{name}, solver frozen", idle, "ms")
        yield Figure(f"{name}, solver busy against frozen", busy_time / idle, "times", 1.3)


if __name__ == "__main__":
    sys.exit(report(measure()))
