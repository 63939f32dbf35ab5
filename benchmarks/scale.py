"""Pages on a large site, on PostgreSQL. Run `python -m benchmarks.scale`; a miss exits with 1."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from statistics import median

from benchmarks.figures import Figure, report
from benchmarks.players import Visitor
from benchmarks.stage import call, need_postgresql, running_site
from tests.support.site import Site

SAMPLES = 60
PAGES = {
    "Leaderboard, all time": "/leaderboards/klondike/all-time/",
    "Leaderboard, this week": "/leaderboards/klondike/week/",
    "Leaderboard, rating": "/leaderboards/klondike/rating/",
    "Leaderboard, a middle page": "/leaderboards/klondike/rating/?page={board_page}",
    "Live standings": "{live}",
    "Live standings, a middle page": "{live}?page={standings_page}",
    "Final standings": "{closed}",
    "Final standings, a middle page": "{closed}?page={standings_page}",
    "Replays, newest": "/replays/",
    "Replays, best": "/replays/?sort=score",
    "Replays, filtered": "/replays/?variant=addiction&ending=won&sort=score",
    "Replays of a player": "/replays/?player={username}",
    "Profile": "/players/{username}/",
}


class Populated:
    def __init__(self, site: Site, players: int) -> None:
        site.stop()
        facts = call(site, "population:fill", players)
        facts |= {"board_page": players // 100, "standings_page": players // 1000}
        self.games: int = facts["games"]
        self.paths = [path.format(**facts) for path in PAGES.values()]
        self.queries = call(site, "population:queries", facts["username"], self.paths)
        site.start()
        self.visitor = Visitor(site.url, facts["session"])

    def time(self, page: int) -> float:
        return self.visitor.ask(self.paths[page]).ms


def measure(players: int) -> Iterator[Figure]:
    need_postgresql()
    with running_site() as one, running_site() as other:
        small, large = Populated(one, players // 10), Populated(other, players)
        yield Figure("Games on the large site", large.games, "")
        for page, name in enumerate(PAGES):
            pairs = [(small.time(page), large.time(page)) for _ in range(SAMPLES)]
            before, after = map(median, zip(*pairs, strict=True))
            yield Figure(f"{name}: {after:.1f} ms, against a tenth", after / before, "times", 1.5)
            yield Figure(f"{name}: queries", large.queries[page], "", small.queries[page])


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000, help="default: %(default)s")
    sys.exit(report(measure(parser.parse_args().players)))
