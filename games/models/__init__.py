from games.models import review
from games.models.deal import Deal, DealChoice, variant_choices
from games.models.game import GRACE, Frame, Game, Move
from games.models.question import Question
from games.models.submission import Submission

__all__ = [
    "GRACE",
    "Deal",
    "DealChoice",
    "Frame",
    "Game",
    "Move",
    "Question",
    "Submission",
    "review",
    "variant_choices",
]
