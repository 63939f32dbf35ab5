"""The memory of `evenhand serve`. Run `python -m benchmarks.memory`; a miss exits with 1."""

import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import psutil

from benchmarks.figures import Figure, report
from benchmarks.players import FORM, Player, Table, Visitor
from benchmarks.stage import call, running_site
from games.engine import VARIANTS
from tests.support.site import Site, wait_for

MOVES = 100_000
READINGS = 5
HARD_DEAL = ("klondike", "1003")
"""The solver spends a question's whole time on it, and cannot tell."""


def megabytes(site: Site, kind: str = "pss") -> float:
    """PSS counts once a page that several processes share. RSS counts it in each."""
    supervisor = psutil.Process(site.process.pid)
    processes = [supervisor, *supervisor.children(recursive=True)]
    return sum(getattr(process.memory_full_info(), kind) for process in processes) / 1e6


def wait_for_a_full_pool(site: Site) -> None:
    solver = psutil.Process(site.pid("solver"))
    wait_for(lambda: solver.cpu_percent(interval=12) < 2, "the solver to idle", timeout=1200)


def ask_a_hard_question(site: Site, visitor: Visitor) -> Iterator[float]:
    """Yield the site's size until the solver has answered and gone idle."""
    table = Table(visitor, *HARD_DEAL)
    visitor.ask(f"/games/{table.id}/questions/", "show=verdict", FORM, expected=(302,))
    solver = psutil.Process(site.pid("solver"))
    while solver.cpu_percent(interval=1) > 2:
        yield megabytes(site)


def play(player: Player) -> None:
    for _ in range(MOVES // READINGS // len(VARIANTS)):
        player.move()


def measure() -> Iterator[Figure]:
    with running_site(EVENHAND_POOL_SIZE="1") as site, ThreadPoolExecutor() as threads:
        wait_for_a_full_pool(site)
        yield Figure("Once the solver has filled the pool", megabytes(site), "MB", 500)
        sessions = call(site, "people:log_in", len(VARIANTS))
        visitors = [Visitor(site.url, session) for session in sessions]
        players = list(map(Player, visitors, VARIANTS))
        sizes = []
        for reading in range(1, READINGS + 1):
            list(threads.map(play, players))
            sizes.append(megabytes(site))
            yield Figure(f"After {reading * MOVES // READINGS:,} moves", sizes[-1], "MB", 500)
        yield Figure("The last reading against the first", sizes[-1] / sizes[0], "times", 1.03)
        yield Figure("During a hard search", max(ask_a_hard_question(site, visitors[0])), "MB")
        yield Figure("After it", megabytes(site), "MB", 500)
        yield Figure("The same, as a sum of RSS", megabytes(site, "rss"), "MB")


if __name__ == "__main__":
    sys.exit(report(measure()))
