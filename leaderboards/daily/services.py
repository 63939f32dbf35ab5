"""Opening, entering and closing daily deals."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import inbox
from accounts.models import Notice, User
from games import engine
from games.engine.variant import Variant
from games.models import Deal, Game
from games.services import dealing, finishing, pool
from leaderboards import voiding
from leaderboards.boards import days
from leaderboards.boards import services as boards
from leaderboards.daily.models import Daily
from leaderboards.sweeping import each


class DayOverError(Exception):
    """The day closed between the press of Play and the deal."""


@transaction.atomic
def enter(player: User, variant: Variant[Any], *, timed: bool = True) -> Game:
    """Start the player's one attempt at today's deal, or return the one already made."""
    daily = _lock(_todays(variant))
    if attempt := _attempts(daily).filter(player=player).first():
        return attempt
    if not daily.deal.is_secret:
        raise DayOverError("That day’s deal has closed. The next one opens at midnight.")
    time_limit = variant.clock if timed and not daily.is_void else None
    return dealing.start(player, daily.deal, kind=Game.Kind.DAILY, time_limit=time_limit)


def settle(game: Game) -> None:
    boards.count(game)
    if daily := Daily.objects.filter(deal=game.deal_id).first():
        close_if_due(daily)


@transaction.atomic
def void(daily: Daily, reason: str) -> None:
    """Nobody is ranked that day. Streaks stand, and the deal can still be taken untimed."""
    daily = _lock(daily)
    voiding.mark(daily, reason)
    voiding.stop(_ranked(daily))
    games = list(_ranked(daily).select_related("player").defer("state"))
    boards.discount(games)
    text = (
        f"The daily deal ({daily}) is void, so nobody is ranked. Your streak stands. "
        f"The reason: {daily.void_reason}"
    )
    key, path = f"daily:{daily.pk}:voided", daily.get_absolute_url()
    inbox.deliver(Notice(user=game.player, key=key, text=text, path=path) for game in games)


def sweep() -> None:
    each(engine.VARIANTS.values(), open_if_stocked)
    each(Daily.objects.filter(closed_at=None), _catch_up)


def open_if_stocked(variant: Variant[Any]) -> None:
    """While the pool is empty the day waits, so that only a player can force a random deal."""
    stock = Deal.objects.filter(in_pool=True, variant_slug=variant.slug, rules=variant.rules)
    if stock.exists():
        _todays(variant)


def close_if_due(daily: Daily) -> None:
    if daily.closed_at is not None or daily.day >= days.today():
        return
    for game in _ranked(daily).filter(finished_at=None):
        finishing.up_to_date(game)
    with transaction.atomic():
        _close(_lock(daily))
    daily.refresh_from_db()


def _close(daily: Daily) -> None:
    """Waits only for ranked games: an untimed one might never end, and has no rank to spoil."""
    if daily.closed_at is not None or _ranked(daily).filter(finished_at=None).exists():
        return
    dealing.reveal(daily.deal)
    if not _ranked(daily).filter(verification=Game.Verification.PENDING).exists():
        _count_missed(daily)
        daily.closed_at = timezone.now()
        daily.save(update_fields=("closed_at",))


def _catch_up(daily: Daily) -> None:
    _count_missed(daily)
    close_if_due(daily)


def _count_missed(daily: Daily) -> None:
    verified = _ranked(daily).filter(verification=Game.Verification.VERIFIED, voided_at=None)
    if missed := list(verified.filter(counted=None).only("variant_slug")):
        boards.count_all(missed)


def _todays(variant: Variant[Any]) -> Daily:
    # Whoever loses a race to create it rolls back, which returns their deal to the pool.
    defaults: dict[str, Any] = {"deal": lambda: pool.take(variant)}
    daily, _ = Daily.objects.get_or_create(
        variant_slug=variant.slug, day=days.today(), defaults=defaults
    )
    return daily


def _lock(daily: Daily) -> Daily:
    """Entering and closing take turns. The deal is read afterwards, so that it is not stale."""
    return Daily.objects.select_for_update(no_key=True).get(pk=daily.pk)


def _attempts(daily: Daily) -> QuerySet[Game]:
    return Game.objects.filter(deal=daily.deal_id, kind=Game.Kind.DAILY)


def _ranked(daily: Daily) -> QuerySet[Game]:
    return _attempts(daily).filter(time_limit__isnull=False)
