"""Deleting what nobody will come back for. A member's moves and ranked games are never touched."""

import time
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from knox.models import AuthToken

from accounts.models import User
from games import kinds
from games.models import Deal, Game

GUESTS_KEPT = timedelta(days=30)
"""Longer than a session lasts, so nobody can still reach such a guest."""
EMPTY_GAMES_KEPT = timedelta(days=7)

BATCH = 50
"""Rows deleted in one transaction, during which SQLite holds up every move."""
BATCHES_A_SEARCH = 100
SECONDS_A_RUN = 1

Rows = QuerySet[Any]


def prune() -> bool:
    """Prune for about a second, and say whether that was all."""
    stop_at = None
    for rows, delete in _stale(timezone.now()):
        for batch in _batches(rows):
            # Counted from the first deletion, so that a slow search cannot use up every run.
            stop_at = stop_at or time.monotonic() + SECONDS_A_RUN
            with transaction.atomic():
                # Locked and tested again, because a player may have come back since the search.
                still = rows.filter(pk__in=batch).select_for_update(of=("self",))
                delete(rows.model.objects.filter(pk__in=list(still.values_list("pk", flat=True))))
            if time.monotonic() > stop_at:
                return False
    return True


def _stale(now: datetime) -> list[tuple[Rows, Callable[[Rows], object]]]:
    guests = User.objects.alias(seen=Coalesce("last_login", "date_joined")).filter(
        is_guest=True, seen__lt=now - GUESTS_KEPT
    )
    disposable = Game.objects.filter(kind__in=kinds.that(lambda policy: policy.disposable))
    return [
        (disposable.filter(seq=0, started_at__lt=now - EMPTY_GAMES_KEPT), _delete_games),
        (disposable.filter(player__in=guests), _delete_games),
        (guests.filter(~Exists(Game.objects.filter(player=OuterRef("pk")))), QuerySet.delete),
        (Session.objects.filter(expire_date__lt=now), QuerySet.delete),
        (AuthToken.objects.filter(expiry__lt=now), QuerySet.delete),
    ]


def _batches(rows: Rows) -> Iterator[list[Any]]:
    while found := list(rows.values_list("pk", flat=True)[: BATCH * BATCHES_A_SEARCH]):
        for start in range(0, len(found), BATCH):
            yield found[start : start + BATCH]


def _delete_games(games: QuerySet[Game]) -> None:
    deals = list(games.values_list("deal", flat=True))
    games.only("pk").delete()
    # A revealed deal stays: it has a page, and somebody may be starting a game on it.
    unused = {relation.name: None for relation in Deal._meta.related_objects}
    Deal.objects.filter(pk__in=deals, revealed_at=None, **unused).delete()
