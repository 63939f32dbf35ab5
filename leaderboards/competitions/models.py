import secrets
import uuid
import zoneinfo
from datetime import datetime, time, timedelta
from functools import cache
from typing import Any

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from games import engine
from games.engine.variant import Variant
from games.models import Deal, Game, variant_choices

MAX_NAME_LENGTH = 100
MAX_ROUNDS = 20
MAX_TIME_LIMIT = 24 * 60 * 60
HOURS_IN_A_WEEK = 7 * 24


def new_token() -> str:
    return secrets.token_urlsafe(16)


def site_time_zone() -> str:
    return str(settings.TIME_ZONE)


@cache
def time_zone_choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(zoneinfo.available_timezones())]


class Club(models.Model):
    """Players who have competitions of their own, and who join by an invitation link."""

    name = models.CharField(max_length=80, unique=True)
    invitation_token = models.CharField(
        max_length=32, unique=True, default=new_token, editable=False
    )
    members = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="clubs", blank=True)

    def __str__(self) -> str:
        return self.name

    def get_invitation_url(self) -> str:
        return reverse("competitions:join", args=[self.invitation_token])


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


class Series(Format):
    """A competition every week, and a season table across them."""

    class Weekday(models.IntegerChoices):
        MONDAY = 0
        TUESDAY = 1
        WEDNESDAY = 2
        THURSDAY = 3
        FRIDAY = 4
        SATURDAY = 5
        SUNDAY = 6

    weekday = models.PositiveSmallIntegerField("opens on", choices=Weekday, default=Weekday.MONDAY)
    local_time = models.TimeField("opens at", default=time(9))
    length_hours = models.PositiveSmallIntegerField(
        "length in hours",
        default=HOURS_IN_A_WEEK,
        validators=[MinValueValidator(1), MaxValueValidator(HOURS_IN_A_WEEK)],
        help_text="24 is a day. 168 is a week, so that each closes as the next opens.",
    )
    time_zone = models.CharField(max_length=64, choices=time_zone_choices, default=site_time_zone)
    starts_on = models.DateField(
        default=timezone.localdate, help_text="No week opens before this day."
    )
    best_weeks = models.PositiveSmallIntegerField(
        default=8,
        validators=[MinValueValidator(1), MaxValueValidator(520)],
        help_text="How many of each player's weeks count in the season table.",
    )
    is_active = models.BooleanField(
        "running", default=True, help_text="Untick to end the season. An open week plays on."
    )

    class Meta:
        verbose_name = "weekly series"
        verbose_name_plural = "weekly series"

    def get_absolute_url(self) -> str:
        return reverse("competitions:series", args=[self.id])


class SkippedWeek(models.Model):
    series = models.ForeignKey(Series, models.CASCADE, related_name="skipped_weeks")
    day = models.DateField(help_text="The day on which that week would open.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("series", "day"), name="one_skip_a_day"),)

    def __str__(self) -> str:
        return f"Week of {self.day}"


class Competition(Format):
    """Rounds that everyone plays once between two moments.

    Whatever changes a competition or its entries first locks this row, and no other before it
    but its series.
    """

    class Status(models.TextChoices):
        SCHEDULED = "scheduled"
        OPEN = "open"
        CLOSING = "closing"
        CLOSED = "closed"

    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField(help_text="A game started before this keeps its full clock.")
    series = models.ForeignKey(
        Series, models.PROTECT, null=True, blank=True, editable=False, related_name="competitions"
    )
    week = models.DateField(
        null=True, blank=True, editable=False, help_text="The series' local opening day."
    )
    # Kept here so that no page has to count the entries.
    entrants = models.PositiveIntegerField(
        default=0, editable=False, help_text="Not counting the disqualified."
    )
    reminded_at = models.DateTimeField(null=True, blank=True, editable=False)
    cancelled_at = models.DateTimeField(null=True, blank=True, editable=False)
    closed_at = models.DateTimeField(
        null=True, blank=True, editable=False, help_text="When the standings were frozen."
    )

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("series", "week"), name="one_competition_a_week"),
            models.CheckConstraint(
                condition=Q(closes_at__gte=F("opens_at")),
                name="competitions_open_first",
                violation_error_message="The closing time must be after the opening time.",
            ),
        )
        indexes = (
            models.Index(
                fields=("closes_at",), condition=Q(closed_at=None), name="competition_unclosed"
            ),
        )

    def get_absolute_url(self) -> str:
        return reverse("competitions:detail", args=[self.id])

    @property
    def status(self) -> str:
        """A cancelled competition is closing until its last game is over, and then closed."""
        now = timezone.now()
        if self.closed_at:
            return self.Status.CLOSED.value
        if self.cancelled_at or now >= self.closes_at:
            return self.Status.CLOSING.value
        return (self.Status.SCHEDULED if now < self.opens_at else self.Status.OPEN).value

    @property
    def is_over(self) -> bool:
        """No game can start again."""
        return self.status in (self.Status.CLOSING, self.Status.CLOSED)

    @property
    def is_cancelled(self) -> bool:
        return self.cancelled_at is not None

    @property
    def remind_at(self) -> datetime:
        """A day before the close, or for a short competition with a quarter of it left."""
        return self.closes_at - min(timedelta(days=1), (self.closes_at - self.opens_at) / 4)


class Round(models.Model):
    """A round's deal. It is taken from the pool when the first player starts that round."""

    competition = models.ForeignKey(Competition, models.CASCADE, db_index=False)
    number = models.PositiveSmallIntegerField()
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="competition_round")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("competition", "number"), name="one_deal_a_round"),
        )

    def __str__(self) -> str:
        return f"Round {self.number}"


class Entry(models.Model):
    """A player's total in a competition, derived from their verified games."""

    class Medal(models.TextChoices):
        GOLD = "gold"
        SILVER = "silver"
        BRONZE = "bronze"

    competition = models.ForeignKey(
        Competition, models.CASCADE, related_name="entries", db_index=False
    )
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="entries")
    score = models.IntegerField(default=0)
    time_ms = models.PositiveBigIntegerField("time used", default=0)
    rounds_played = models.PositiveSmallIntegerField(default=0, help_text="Verified games only.")
    rank = models.PositiveIntegerField(null=True, blank=True, help_text="Stored at the close.")
    medal = models.CharField(max_length=6, choices=Medal, blank=True)
    disqualified_at = models.DateTimeField(null=True, blank=True)
    disqualification = models.CharField("reason", max_length=300, blank=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = (
            models.UniqueConstraint(fields=("competition", "player"), name="one_entry_a_player"),
        )
        indexes = (
            models.Index(
                fields=("competition", "-score", "time_ms", "id"),
                condition=Q(disqualified_at=None),
                name="entry_standings",
            ),
        )

    def __str__(self) -> str:
        return f"Entry {self.pk} in {self.competition}"

    @property
    def is_disqualified(self) -> bool:
        return self.disqualified_at is not None

    @property
    def seconds(self) -> float:
        return self.time_ms / 1000


class Attempt(models.Model):
    """An entrant's one game in a round."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="attempts", db_index=False)
    round = models.ForeignKey(Round, models.CASCADE, related_name="attempts")
    game = models.OneToOneField(Game, models.PROTECT, related_name="attempt")
    is_settled = models.BooleanField(default=False, help_text="Its verdict is in the standings.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("entry", "round"), name="one_attempt_a_round"),
        )
        indexes = (
            models.Index(fields=("round",), condition=Q(is_settled=False), name="attempt_waiting"),
        )

    def __str__(self) -> str:
        return f"Attempt at round {self.round.number}"


class Reminder(models.Model):
    """A player's wish to be told before a competition closes, or each week of a series."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reminders")
    competition = models.ForeignKey(
        Competition, models.CASCADE, null=True, blank=True, related_name="reminders"
    )
    series = models.ForeignKey(
        Series, models.CASCADE, null=True, blank=True, related_name="reminders"
    )
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("competition", "player"), name="one_reminder_each"),
            models.UniqueConstraint(fields=("series", "player"), name="one_series_reminder_each"),
            models.CheckConstraint(
                condition=Q(competition=None, series__isnull=False)
                | Q(competition__isnull=False, series=None),
                name="reminders_have_one_subject",
            ),
        )

    def __str__(self) -> str:
        return f"Reminder of {self.competition or self.series}"


class Season(models.Model):
    """Heads a series' season table, and is locked by whatever rebuilds it."""

    series = models.OneToOneField(Series, models.CASCADE, primary_key=True)
    size = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Season of {self.series}"


class SeasonRow(models.Model):
    """A player's best weeks added up, derived from their entries."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="rows", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    rank = models.PositiveIntegerField()
    score = models.BigIntegerField()
    time_ms = models.PositiveBigIntegerField("time used")
    weeks_played = models.PositiveIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("season", "player"), name="one_season_row"),)
        indexes = (models.Index(fields=("season", "rank", "player"), name="season_order"),)

    def __str__(self) -> str:
        return f"Rank {self.rank} in a season"
