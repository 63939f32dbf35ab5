from django.conf import settings
from django.db import models

from games.models import Game, variant_choices
from leaderboards.tallies import TIME_BITS, BaseTally, Ladder


class Board(models.Model):
    """One ranked list, with at most one entry for each player."""

    key = models.CharField(primary_key=True, max_length=60, help_text="See boards.keys.")
    variant_slug = models.CharField("variant", max_length=20, choices=variant_choices)
    last_day = models.DateField(null=True, blank=True, db_index=True, help_text="Empty if kept.")

    def __str__(self) -> str:
        return self.key

    @property
    def ladder(self) -> Ladder:
        return Ladder(self.rows, Tally, board=self)

    @property
    def rows(self) -> "models.QuerySet[BoardEntry]":
        """The entries, with what a page shows of each."""
        revealed_at = models.F("game__deal__revealed_at")
        return self.entries.select_related("player").annotate(revealed_at=revealed_at)


class BoardEntry(models.Model):
    """A player's best result on a board, or their rating."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="entries", db_index=False)
    # Protected, because an entry that vanished by cascade would stay in the tallies.
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    game = models.ForeignKey(Game, models.PROTECT, null=True, blank=True, related_name="+")
    sort_key = models.BigIntegerField(help_text="Score and time together. Lower is better.")
    provisional = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "board entries"
        constraints = (
            models.UniqueConstraint(fields=("board", "player"), name="one_board_entry_a_player"),
        )
        indexes = (models.Index(fields=("board", "sort_key", "player"), name="board_order"),)

    def __str__(self) -> str:
        return f"{self.score} on {self.board_id}"

    @property
    def score(self) -> int:
        return -(self.sort_key >> TIME_BITS)

    @property
    def time_ms(self) -> int:
        return self.sort_key % (1 << TIME_BITS)


class Tally(BaseTally):
    board = models.ForeignKey(Board, models.CASCADE, related_name="tallies", db_index=False)

    class Meta:
        verbose_name_plural = "tallies"
        constraints = (
            models.UniqueConstraint(fields=("board", "shift", "bucket"), name="one_tally_a_bucket"),
        )
