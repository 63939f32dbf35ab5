"""Giving a day its deal, and entering it."""

from typing import Any

from django.db import transaction

from accounts.models import User
from games.engine.variant import Variant
from games.models import Deal, Game
from games.refusal import Refusal
from games.services import dealing, pool
from leaderboards.boards import days
from leaderboards.daily.models import Daily
from leaderboards.daily.services.locks import lock


@transaction.atomic
def enter(player: User, variant: Variant[Any], *, timed: bool = True) -> Game:
    """Start the player's one attempt at today's deal, or return the one already made."""
    daily = lock(_todays(variant))
    if attempt := daily.attempts.filter(player=player).first():
        return attempt
    if not daily.deal.is_secret:
        raise Refusal("closed", "That day’s deal has closed. The next one opens at midnight.")
    time_limit = variant.clock if timed and not daily.is_void else None
    return dealing.start(player, daily.deal, kind=Game.Kind.DAILY, time_limit=time_limit)


def open_if_stocked(variant: Variant[Any]) -> None:
    """While the pool is empty the day waits, so that only a player can force a random deal."""
    stock = Deal.objects.filter(in_pool=True, variant_slug=variant.slug, rules=variant.rules)
    if stock.exists():
        _todays(variant)


def _todays(variant: Variant[Any]) -> Daily:
    # Whoever loses a race to create it rolls back, which returns their deal to the pool.
    defaults: dict[str, Any] = {"deal": lambda: pool.take(variant)}
    daily, _ = Daily.objects.get_or_create(
        variant_slug=variant.slug, day=days.today(), defaults=defaults
    )
    return daily
