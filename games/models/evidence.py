from django.db import models
from django.utils import timezone

from games.models.game import Game


class Evidence(models.Model):
    """Something odd about a ranked game, for staff to weigh. It is never a verdict."""

    class Kind(models.TextChoices):
        PACE = "pace", "Impossible pace"
        EVEN_TIMING = "even_timing", "Machine-even timing"
        SOLVER_LINE = "solver_line", "Follows the solver’s line"
        EARLIER_GAME = "earlier_game", "Follows an earlier game"
        UNSEEN_CARDS = "unseen_cards", "Knows unseen cards"

    game = models.ForeignKey(Game, models.CASCADE, related_name="evidence", db_index=False)
    kind = models.CharField(max_length=20, choices=Kind)
    detail = models.TextField(help_text="A sentence that gives away nothing about a secret deal.")
    found_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "evidence"
        constraints = (models.UniqueConstraint(fields=("game", "kind"), name="one_sign_a_kind"),)

    def __str__(self) -> str:
        return self.get_kind_display()
