from games.models import Game

RIGHT = "games.change_game"
"""Nobody edits a game, so the right to change one is the right to judge it."""


class Case(Game):
    """A game as staff judge it. It gives the queue a place in the admin, and rulings a History."""

    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = "game to judge"
        verbose_name_plural = "games to judge"

    def __str__(self) -> str:
        # No name, because History keeps this text after an account is deleted.
        return f"{self.variant.name}, {self.score:,} points"
