import uuid
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games import engine
from games.engine.variant import Variant

GRACE = timedelta(seconds=1)
"""How late an action may arrive and still count."""


def variant_choices() -> list[tuple[str, str]]:
    return [(variant.slug, variant.name) for variant in engine.VARIANTS.values()]


class Deal(models.Model):
    """A deck in dealing order. It is stored, so that no later change can alter an old game."""

    class Difficulty(models.TextChoices):
        EASY = "easy"
        MEDIUM = "medium"
        HARD = "hard"

    variant_slug = models.CharField("variant", max_length=20, choices=variant_choices)
    rules = models.PositiveSmallIntegerField("rules version")
    seed = models.CharField(max_length=64, blank=True)
    deck = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    revealed_at = models.DateTimeField(null=True, blank=True, help_text="Empty while secret.")

    # Only a deal that the solver has won has these. Par and its line are as secret as the seed.
    difficulty = models.CharField(max_length=6, choices=Difficulty, blank=True)
    par = models.IntegerField(null=True, blank=True, help_text="The solver's best score.")
    par_line = models.TextField(blank=True)
    in_pool = models.BooleanField(default=False, help_text="Not yet given to anybody.")

    class Meta:
        indexes = (
            models.Index(fields=("seed", "variant_slug"), name="deal_by_seed"),
            models.Index(fields=("variant_slug",), condition=Q(in_pool=True), name="deal_pool"),
        )

    def __str__(self) -> str:
        return f"{self.variant.name} deal {self.public_seed or self.commitment[:12]}"

    @property
    def variant(self) -> Variant[Any]:
        return engine.get_variant(self.variant_slug, self.rules)

    @property
    def cards(self) -> tuple[str, ...]:
        return tuple(self.deck.split())

    @property
    def commitment(self) -> str:
        return engine.commitment(self.seed)

    @property
    def is_secret(self) -> bool:
        return self.revealed_at is None

    @property
    def public_seed(self) -> str | None:
        return None if self.is_secret else self.seed

    @property
    def known_winnable(self) -> bool:
        return self.par is not None

    @property
    def public_par(self) -> int | None:
        return None if self.is_secret else self.par


class DealChoice(models.TextChoices):
    """What sort of deal a player asks for in practice."""

    WINNABLE = "winnable", "Winnable, any difficulty"
    EASY = "easy", "Winnable, easy"
    MEDIUM = "medium", "Winnable, medium"
    HARD = "hard", "Winnable, hard"
    RANDOM = "random", "Random, winnable or not"


class Game(models.Model):
    """One player's play-through of a deal. Its moves are the truth; the rest is derived."""

    class Kind(models.TextChoices):
        PRACTICE = "practice"
        DUEL = "duel"
        DAILY = "daily", "Daily deal"
        COMPETITION = "competition"

    class Ending(models.TextChoices):
        WON = "won"
        ENDED = "ended"
        TIMEOUT = "timeout", "Out of time"

    class Verification(models.TextChoices):
        PENDING = "pending"
        VERIFIED = "verified"
        REJECTED = "rejected"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="games", db_index=False
    )
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    # A copy of the deal's, so that lists by variant can be read from one index.
    variant_slug = models.CharField("variant", max_length=20, choices=variant_choices)
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.PRACTICE)
    deal_choice = models.CharField(max_length=8, choices=DealChoice, default=DealChoice.WINNABLE)
    assisted = models.BooleanField(default=False, help_text="The player asked the solver.")

    started_at = models.DateTimeField(default=timezone.now)
    time_limit = models.PositiveIntegerField(null=True, blank=True, help_text="In seconds.")
    deadline = models.DateTimeField(null=True, blank=True)

    seq = models.PositiveIntegerField("actions", default=0)
    score = models.IntegerField(default=0)
    time_ms = models.PositiveBigIntegerField(
        "time used", default=0, help_text="Milliseconds to the last action other than end."
    )
    state = models.JSONField(help_text="The cached position, and what undo never restores.")
    undo_depth = models.PositiveIntegerField(default=0)

    finished_at = models.DateTimeField(null=True, blank=True)
    ending = models.CharField(max_length=8, choices=Ending, blank=True)
    verification = models.CharField(max_length=8, choices=Verification, blank=True)
    rejection = models.TextField(blank=True, help_text="Why verification failed.")
    pace_flagged = models.BooleanField(default=False, help_text="Faster than a hand can play.")
    voided_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("player", "deal"),
                condition=~Q(kind="practice"),
                name="one_ranked_game_a_deal",
            ),
            models.CheckConstraint(
                condition=Q(finished_at=None, ending="", verification="")
                | (Q(finished_at__isnull=False) & ~Q(ending="") & ~Q(verification="")),
                name="finished_games_have_an_ending",
            ),
            models.CheckConstraint(
                condition=Q(time_limit=None, deadline=None)
                | Q(time_limit__isnull=False, deadline__isnull=False),
                name="timed_games_have_a_deadline",
            ),
        )
        indexes = (
            models.Index(fields=("player", "-started_at"), name="game_history"),
            models.Index(fields=("deadline",), condition=Q(finished_at=None), name="game_running"),
            models.Index(
                fields=("finished_at",), condition=Q(verification="pending"), name="game_pending"
            ),
        )

    def __str__(self) -> str:
        return f"{self.get_variant_slug_display()} game {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("games:game", args=[self.id])

    @property
    def variant(self) -> Variant[Any]:
        return self.deal.variant

    @property
    def is_practice(self) -> bool:
        return self.kind == self.Kind.PRACTICE

    @property
    def is_finished(self) -> bool:
        return self.finished_at is not None

    @property
    def seconds_left(self) -> float | None:
        if self.deadline is None:
            return None
        left = self.deadline - (self.finished_at or timezone.now())
        return max(0.0, round(left.total_seconds(), 1))

    def is_overdue(self, now: datetime) -> bool:
        return not self.is_finished and self.deadline is not None and now > self.deadline + GRACE


class Move(models.Model):
    """One accepted action. The log is only ever appended to."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    seq = models.PositiveIntegerField(help_text="Counts from 1.")
    sent = models.CharField(max_length=16, help_text="As sent, which a retry must match.")
    action = models.CharField(max_length=16, help_text="In full form.")
    ms = models.PositiveBigIntegerField(help_text="Milliseconds since Play.")
    by_finish = models.BooleanField("played by Finish", default=False)
    batched = models.BooleanField(
        default=False, help_text="Arrived with the action before it, and shares its time."
    )

    class Meta:
        constraints = (models.UniqueConstraint(fields=("game", "seq"), name="one_move_a_seq"),)

    def __str__(self) -> str:
        return f"{self.seq}. {self.action}"


class Frame(models.Model):
    """One position on a running game's undo stack. Disposable: the log can rebuild it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="frames", db_index=False)
    depth = models.PositiveIntegerField()
    step = models.JSONField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("game", "depth"), name="one_frame_a_depth"),)

    def __str__(self) -> str:
        return f"Frame {self.depth}"


class Question(models.Model):
    """A player's "Can I still win?" about one position of a practice game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="questions", db_index=False)
    seq = models.PositiveIntegerField()
    state = models.JSONField(help_text="The game's snapshot when the question was asked.")
    asked_at = models.DateTimeField(default=timezone.now)
    claimed_at = models.DateTimeField(null=True, blank=True, help_text="When a worker took it up.")
    verdict = models.CharField(max_length=10, blank=True, help_text="Empty until answered.")
    line = models.TextField(blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("game", "seq"), name="one_question_a_position"),
        )
        indexes = (
            models.Index(fields=("asked_at",), condition=Q(verdict=""), name="question_open"),
        )

    def __str__(self) -> str:
        return f"Question at action {self.seq}"

    @property
    def winning_move(self) -> engine.Action | None:
        return engine.Action.of(self.line.split()[0]) if self.line else None
