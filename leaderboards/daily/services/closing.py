"""Counting a day's games, closing it and voiding it."""

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts import inbox
from accounts.models import Notice
from games.models import Game
from games.services import dealing, finishing
from leaderboards import voiding
from leaderboards.boards import days, keys
from leaderboards.boards import services as boards
from leaderboards.daily.models import Daily
from leaderboards.daily.services.locks import lock


def settle(game: Game) -> None:
    boards.refresh([game])
    if daily := Daily.objects.filter(deal=game.deal_id).first():
        close_if_due(daily)


@transaction.atomic
def void(daily: Daily, reason: str) -> None:
    """Nobody is ranked that day. Streaks stand, and the deal can still be taken untimed."""
    daily = lock(daily)
    voiding.mark(daily, reason)
    voiding.stop(daily.ranked_attempts)
    games = list(daily.ranked_attempts.select_related("player").defer("state"))
    boards.refresh(games)
    text = (
        f"The daily deal ({daily}) is void, so nobody is ranked. Your streak stands. "
        f"The reason: {daily.void_reason}"
    )
    key, path = f"daily:{daily.pk}:voided", daily.get_absolute_url()
    inbox.deliver(Notice(user=game.player, key=key, text=text, path=path) for game in games)


def close_if_due(daily: Daily) -> None:
    if daily.closed_at is not None or daily.day >= days.today():
        return
    for game in daily.ranked_attempts.filter(finished_at=None):
        finishing.up_to_date(game)
    with transaction.atomic():
        _close(lock(daily))
    daily.refresh_from_db()


def _close(daily: Daily) -> None:
    """Waits only for ranked games: an untimed one might never end, and has no rank to spoil."""
    if daily.closed_at is not None or daily.ranked_attempts.filter(finished_at=None).exists():
        return
    dealing.reveal(daily.deal)
    if not daily.ranked_attempts.filter(verification=Game.Verification.PENDING).exists():
        _count_missed(daily)
        daily.closed_at = timezone.now()
        daily.save(update_fields=("closed_at",))


def catch_up(daily: Daily) -> None:
    _count_missed(daily)
    close_if_due(daily)


def _count_missed(daily: Daily) -> None:
    slug = daily.variant_slug
    placed = keys.of_deal(slug, daily.deal_id).entries.filter(player=OuterRef("player"))
    missed = boards.eligible(slug).filter(~Exists(placed), deal=daily.deal_id, kind=Game.Kind.DAILY)
    if games := list(missed.only("variant_slug")):
        boards.refresh(games)
