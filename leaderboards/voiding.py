"""What voiding does to any contest. The caller holds the contest's lock, and updates its ranks."""

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Game
from games.services import playing
from leaderboards.voidable import Voidable


def mark(contest: Voidable, reason: str) -> None:
    if contest.is_void:
        raise ValidationError(f"This {contest._meta.verbose_name} is already void.")
    if not reason.strip():
        raise ValidationError("Give a reason. The players will read it.")
    contest.voided_at, contest.void_reason = timezone.now(), reason.strip()
    contest.save(update_fields=("voided_at", "void_reason"))


def stop(games: QuerySet[Game]) -> None:
    """Mark games void, and end those in play so that nobody plays on for nothing."""
    games.update(voided_at=timezone.now())
    for game_id in games.filter(finished_at=None).values_list("pk", flat=True):
        playing.end(game_id)
