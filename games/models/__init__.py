from games.models import review, submission
from games.models.deal import Deal, DealChoice, variant_choices
from games.models.game import GRACE, Frame, Game, Move
from games.models.question import Question

__all__ = [
    "GRACE",
    "Deal",
    "DealChoice",
    "Frame",
    "Game",
    "Move",
    "Question",
    "review",
    "submission",
    "variant_choices",
]
