"""What a move and a verification cost. Run `python -m benchmarks.moves`; a miss exits with 1."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from statistics import mean, median

from benchmarks.figures import Figure, report
from benchmarks.players import Player, Table, Visitor
from benchmarks.stage import call, running_site
from games.engine import VARIANTS

GAMES = 6
STOCK_CYCLE = ["draw"] * 24 + ["reset"]
SAMPLES = 300


def against_the_floor(visitor: Visitor, slug: str) -> Iterator[Figure]:
    player, spare = Player(visitor, slug), Table(visitor, slug, "1")
    pairs = [(spare.floor(), player.move()) for _ in range(GAMES * len(player.line))]
    # The first game warms the server up.
    floors, moves = zip(*pairs[len(player.line) :], strict=True)
    yield Figure(f"{slug}: the floor, median", median(floors), "ms")
    yield Figure(f"{slug}: a move, median", median(moves), "ms")
    yield Figure(f"{slug}: a move against the floor", median(moves) / median(floors), "times", 2)
    yield Figure(f"{slug}: the same, by means", mean(moves) / mean(floors), "times")


def late_against_early(visitor: Visitor) -> Iterator[Figure]:
    """A draw and its undo, on the same cards, with 9 actions behind them and with 2,009."""
    times = defaultdict(list)
    for _ in range(SAMPLES // 10):
        tables = {10: Table(visitor, "klondike", "1"), 2000: Table(visitor, "klondike", "1")}
        tables[2000].skip(STOCK_CYCLE * 80)
        for table in tables.values():
            table.skip(["draw"] * 9)
        for action in ("draw", "undo") * 10:
            for depth, table in tables.items():
                times[action, depth].append(table.play(action))
    early = median(times["draw", 10])
    yield Figure("Action 10", early, "ms")
    for name, action in (("Action 2,000", "draw"), ("An undo there", "undo")):
        yield Figure(f"{name} against action 10", median(times[action, 2000]) / early, "times", 1.3)


def measure() -> Iterator[Figure]:
    with running_site() as site:
        [session] = call(site, "people:log_in", 1)
        visitor = Visitor(site.url, session)
        for slug in VARIANTS:
            yield from against_the_floor(visitor, slug)
        yield from late_against_early(visitor)
        site.stop()
        for slug in VARIANTS:
            move, verification = call(site, "verifying:times", slug)
            yield Figure(f"{slug}: verifying 200 actions", verification, "ms")
            yield Figure(f"{slug}: the same against a move", verification / move, "times", 5)


if __name__ == "__main__":
    sys.exit(report(measure()))
