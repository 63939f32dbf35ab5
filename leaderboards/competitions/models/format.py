import uuid
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from games import engine
from games.engine.variant import Variant
from games.models import variant_choices
from leaderboards.competitions.models.club import Club

MAX_NAME_LENGTH = 100
MAX_ROUNDS = 20
MAX_TIME_LIMIT = 24 * 60 * 60


class Format(models.Model):
    """What is played, and by whom. A series hands its own down to each week."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    variant_slug = models.CharField("variant", max_length=20, choices=variant_choices)
    rounds = models.PositiveSmallIntegerField(
        default=3,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_ROUNDS)],
        help_text="Each round is one deal, played once. The scores add up.",
    )
    time_limit = models.PositiveIntegerField(
        "clock",
        validators=[MinValueValidator(1), MaxValueValidator(MAX_TIME_LIMIT)],
        help_text="Seconds for each round.",
    )
    club = models.ForeignKey(
        Club, models.PROTECT, null=True, blank=True, help_text="Leave empty to let everyone play."
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def variant(self) -> Variant[Any]:
        return engine.VARIANTS[self.variant_slug]
