from datetime import datetime

from django.db import models
from django.db.models import Q
from django.urls import reverse

from games.models import Deal, Game, variant_choices
from leaderboards.boards import days
from leaderboards.voidable import Voidable


class Daily(Voidable):
    """A variant's deal for one day. An attempt at it is simply a daily game on that deal."""

    variant_slug = models.CharField("variant", max_length=20, choices=variant_choices)
    day = models.DateField(help_text="In the site's time zone.")
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="daily")
    closed_at = models.DateTimeField(null=True, blank=True, help_text="When standings were final.")

    class Meta:
        verbose_name = "daily deal"
        constraints = (
            models.UniqueConstraint(fields=("variant_slug", "day"), name="one_daily_deal_a_day"),
        )
        indexes = (models.Index(fields=("day",), condition=Q(closed_at=None), name="daily_open"),)

    def __str__(self) -> str:
        return f"{self.get_variant_slug_display()}, {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("daily:day", args=[self.variant_slug, self.day.isoformat()])

    @property
    def attempts(self) -> models.QuerySet[Game]:
        return Game.objects.filter(deal=self.deal_id, kind=Game.Kind.DAILY)

    @property
    def ranked_attempts(self) -> models.QuerySet[Game]:
        return self.attempts.filter(time_limit__isnull=False)

    @property
    def ends_at(self) -> datetime:
        return days.end_of(self.day)

    @property
    def is_over(self) -> bool:
        """Whether it is too late to start. Games begun in time may still be running."""
        return self.day < days.today() or not self.deal.is_secret
