"""Results for the leaderboards, without the time that it takes to play them."""

from django.utils import timezone

from accounts.models import User
from games.engine import VARIANTS
from games.models import Game
from leaderboards.boards import selectors, services
from leaderboards.duels.models import Rating
from tests.support.games import start_game


def crowd(size):
    return User.objects.bulk_create(User(username=f"p{n:03}") for n in range(size))


def scored(player, score, time_ms=1000, slug="klondike", **fields):
    """A verified ranked game on the standard clock, unless `fields` say otherwise."""
    game = start_game(
        player, slug, secret=True, kind="competition", time_limit=VARIANTS[slug].clock
    )
    result = {"score": score, "time_ms": time_ms, "ending": "ended", "verification": "verified"}
    Game.objects.filter(pk=game.pk).update(finished_at=timezone.now(), **result | fields)
    game.refresh_from_db()
    return game


def rated(player, value, duels=10):
    defaults = {"mu": value, "duels": duels}
    Rating.objects.update_or_create(player=player, variant_slug="klondike", defaults=defaults)
    services.refresh_ratings("klondike", [player.pk])


def listed(name="all-time", slug="klondike"):
    rows = selectors.standings(slug, name)[:]
    return [(row.rank, row.entry.player.username, row.entry.score) for row in rows]
