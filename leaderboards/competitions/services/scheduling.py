"""Creating a competition, for the admin and the API alike."""

from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone

from games.engine import VARIANTS
from leaderboards.competitions.models import Competition


def create(**fields: Any) -> Competition:
    """Raises Django's ``ValidationError``, by field. The clock defaults to the variant's own."""
    competition = Competition(**fields)
    if fields.get("time_limit") is None:
        competition.time_limit = standard_clock(competition.variant_slug)
    competition.clean_fields()
    check_times(competition.opens_at, competition.closes_at)
    competition.save()
    return competition


def standard_clock(slug: str | None) -> int:
    variant = VARIANTS.get(slug or "")
    # An unknown variant is reported by its own field, and needs no second error here.
    return variant.clock if variant else 1


def check_times(opens_at: datetime, closes_at: datetime) -> None:
    if closes_at <= opens_at:
        raise ValidationError({"closes_at": "The closing time must be after the opening time."})
    if closes_at <= timezone.now():
        raise ValidationError({"closes_at": "That time has passed. Choose one in the future."})
