import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models import Deal, Game, variant_choices
from leaderboards.duels.skill import PROVISIONAL_DUELS, Skill
from leaderboards.voidable import Voidable


class Lobby(models.Model):
    """A row for each variant, locked by whatever changes that variant's duels or ratings."""

    variant_slug = models.CharField(max_length=20, primary_key=True)

    def __str__(self) -> str:
        return self.variant_slug


class Duel(Voidable):
    """One secret deal with two seats. The host takes the first by opening it."""

    class Kind(models.TextChoices):
        RATED = "rated", "Rated duel"
        CHALLENGE = "challenge"
        REMATCH = "rematch"

    class Status(models.TextChoices):
        OPEN = "open"
        FINISHED = "finished"
        EXPIRED = "expired"
        VOID = "void"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    variant_slug = models.CharField("variant", max_length=20, choices=variant_choices)
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="duel")
    kind = models.CharField(max_length=10, choices=Kind)
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    secret = models.CharField(max_length=32, blank=True, help_text="In a challenge's link.")
    rematch_of = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematch"
    )
    invited = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )

    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(help_text="When the second seat stops being on offer.")
    withdrawn = models.BooleanField(default=False, help_text="Its host made it expire early.")
    matched_at = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("secret",), condition=Q(kind="challenge"), name="one_challenge_a_link"
            ),
            models.CheckConstraint(
                condition=Q(status="open", closed_at=None)
                | Q(status="finished", closed_at__isnull=False, matched_at__isnull=False)
                | Q(status="expired", closed_at__isnull=False, matched_at=None)
                | Q(status="void", closed_at__isnull=False, voided_at__isnull=False),
                name="duel_status_fits_its_times",
            ),
        )
        indexes = (
            models.Index(
                fields=("variant_slug", "kind"), condition=Q(status="open"), name="duel_open"
            ),
            models.Index(fields=("variant_slug", "closed_at"), name="duel_closing_order"),
        )

    def __str__(self) -> str:
        return f"{self.get_variant_slug_display()} {self.get_kind_display().lower()}"

    def get_absolute_url(self) -> str:
        return reverse("duels:duel", args=[self.id])

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_rated(self) -> bool:
        return self.kind == self.Kind.RATED

    @property
    def is_waiting(self) -> bool:
        """Whether the second seat can still be taken."""
        on_offer = self.is_open and self.matched_at is None and timezone.now() < self.expires_at
        return on_offer and not self.is_deserted

    @property
    def is_deserted(self) -> bool:
        """A friendly duel that one of its players has left. `DESERTED` asks the database."""
        if self.is_rated:
            return False
        return not all(player.is_active for player in (self.host, self.invited) if player)

    @property
    def has_lapsed(self) -> bool:
        """Nobody took the second seat, and now nobody can."""
        return self.matched_at is None and not self.is_waiting

    @property
    def stage(self) -> str:
        """The status, with ``open`` told apart as ``waiting`` or ``matched``."""
        if not self.is_open:
            return self.status
        return "matched" if self.matched_at else "waiting"


# A rated duel stays on offer, or leaving would be a way out of a loss.
DESERTED = ~Q(kind=Duel.Kind.RATED) & (Q(host__is_active=False) | Q(invited__is_active=False))


class Seat(models.Model):
    class Outcome(models.TextChoices):
        WON = "won"
        LOST = "lost"
        TIED = "tied"

    duel = models.ForeignKey(Duel, models.CASCADE, related_name="seats", db_index=False)
    is_host = models.BooleanField("host")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="duel_seats", db_index=False
    )
    game = models.OneToOneField(Game, models.PROTECT, related_name="duel_seat")
    outcome = models.CharField(max_length=4, choices=Outcome, blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("duel", "is_host"), name="two_seats_a_duel"),
        )
        indexes = (models.Index(fields=("player", "-id"), name="duel_history"),)

    def __str__(self) -> str:
        return "First seat" if self.is_host else "Second seat"


class Rating(models.Model):
    """A player's skill at a variant. Derived: the finished duels can rebuild it."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="duel_ratings", db_index=False
    )
    variant_slug = models.CharField("variant", max_length=20, choices=variant_choices)
    mu = models.FloatField(default=Skill().mu)
    sigma = models.FloatField(default=Skill().sigma)
    duels = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("player", "variant_slug"), name="one_rating_a_variant"),
        )

    def __str__(self) -> str:
        return f"{self.value}{'?' if self.is_provisional else ''}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def value(self) -> int:
        return round(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.duels < PROVISIONAL_DUELS


class RatingChange(models.Model):
    """What one duel did to one rating. There is at most one for a seat."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="change")
    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes")
    at = models.DateTimeField()
    before = models.IntegerField()
    after = models.IntegerField()
    provisional = models.BooleanField()
    # Where to start again if this duel, or an earlier one, is voided.
    mu_before = models.FloatField()
    sigma_before = models.FloatField()

    def __str__(self) -> str:
        return f"{self.points:+}".replace("-", "\N{MINUS SIGN}")

    @property
    def points(self) -> int:
        return self.after - self.before
