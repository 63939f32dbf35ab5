"""How the text that a client sends becomes actions."""

from typing import Any

from games import engine
from games.engine.actions import RESHUFFLE, UNDO, Action
from games.engine.variant import Variant

FINISH = "finish"
CONFIRMED = "!"


class UnconfirmedError(engine.IllegalActionError):
    """A legal action that the page asks about first."""


class Notation:
    """Programs send the notation and get exactly what they asked for."""

    def read(self, variant: Variant[Any], text: str) -> str:
        """The text in its standard spelling."""
        return str(variant.read(text))

    def resolve(self, table: engine.Game, sent: str) -> list[Action]:
        return [Action.of(sent)]


class Gestures(Notation):
    """The page also has Finish, and guards what a fast finger could do by accident.

    The guards are here because taps queue up: the board that the player last saw may not be the
    one on which a tap lands.
    """

    def read(self, variant: Variant[Any], text: str) -> str:
        if text.lower() == FINISH:
            return FINISH
        action = text.removesuffix(CONFIRMED)
        return super().read(variant, action) + text[len(action) :]

    def resolve(self, table: engine.Game, sent: str) -> list[Action]:
        if sent == FINISH:
            if moves := table.finishing_moves():
                return moves
            raise engine.IllegalActionError("The cards cannot all go up from here yet.")
        action = Action.of(sent.removesuffix(CONFIRMED))
        if not sent.endswith(CONFIRMED) and needs_confirming(table, action):
            raise UnconfirmedError(f"Confirm that you want to {action}.")
        return [action]


def needs_confirming(table: engine.Game, action: Action) -> bool:
    if action == UNDO:
        return table.undo_forfeits is not None
    return action == RESHUFFLE and action in table.moves and not table.stuck()
