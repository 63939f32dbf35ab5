"""What a profile shows. Only public games count, so a running contest never moves it."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Avg, Count, Max, Q, QuerySet

from accounts.models import User
from config.site.rating_chart import Chart, chart
from games import engine
from games.engine.variant import Variant
from games.models import Game
from games.selectors import public_games
from leaderboards.competitions.models import Entry
from leaderboards.competitions.selectors import medals_of, visible_competitions
from leaderboards.daily.selectors import streak
from leaderboards.duels.models import Rating
from leaderboards.duels.selectors import rating_history, ratings_of

CHARTED_DUELS = 100
RECENT_GAMES = 10


@dataclass(frozen=True)
class Figures:
    games: int
    wins: int
    best_score: int
    average_score: float
    longest_streak: int

    @property
    def win_rate(self) -> int:
        """A percentage, which rounding never takes to 0 or 100."""
        rate = round(100 * self.wins / self.games)
        return rate if self.wins in (0, self.games) else min(max(rate, 1), 99)


@dataclass(frozen=True)
class Record:
    """How a player has done at one variant."""

    variant: Variant[Any]
    figures: Figures | None
    rating: Rating | None
    chart: Chart | None


def records(person: User) -> list[Record]:
    """One for each variant that the player has something to show in."""
    figures = _figures(person)
    found = []
    for slug, rating in ratings_of(person).items():
        newest = list(rating_history(person, slug).reverse()[:CHARTED_DUELS]) if rating else []
        if newest:
            found.append(
                Record(engine.VARIANTS[slug], figures.get(slug), rating, chart(newest[::-1]))
            )
        elif slug in figures:
            found.append(Record(engine.VARIANTS[slug], figures[slug], None, None))
    return found


def recent_games(person: User) -> QuerySet[Game]:
    games = public_games().filter(player=person, verification=Game.Verification.VERIFIED)
    return games.order_by("-started_at")[:RECENT_GAMES]


def medals(person: User, viewer: User | None) -> QuerySet[Entry]:
    return medals_of(person).filter(competition__in=visible_competitions(viewer))


def daily_streak(person: User) -> int:
    """Days in a row up to yesterday, because today's deal is still secret."""
    days = streak(person)
    return days.current - days.played_today


def _figures(person: User) -> dict[str, Figures]:
    standing = public_games().standing().filter(player=person)
    rows = standing.values_list("variant_slug").annotate(
        games=Count("pk"),
        wins=Count("pk", filter=Q(ending=Game.Ending.WON)),
        best_score=Max("score"),
        average_score=Avg("score"),
        longest_streak=Max("best_streak"),
    )
    return {slug: Figures(*figures) for slug, *figures in rows}
