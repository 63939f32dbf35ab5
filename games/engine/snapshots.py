"""A game's state as JSON, so that the next action need not replay the log."""

from collections import Counter
from typing import Any

from games.engine.actions import Action
from games.engine.game import Game, Step, UndoStack
from games.engine.variant import Variant


def dump_step(step: Step) -> list[Any]:
    return [step.position, step.move and str(step.move), step.card]


def load_step(variant: Variant[Any], data: list[Any]) -> Step:
    fields, move, card = data
    return Step(variant.position_type(*_frozen(fields)), Action.of(move) if move else None, card)


def dump(game: Game) -> dict[str, Any]:
    """Everything but the undo stack, in a size that does not grow with the game."""
    return {
        "step": dump_step(game.step),
        "paid": dict(game.paid),
        "seen": " ".join(sorted(game.seen)),
        "actions": game.action_count,
        "ended": game.ended,
        "undone": " ".join(map(str, game.undone)),
        "dealt": " ".join(game.dealt),
    }


def load(variant: Variant[Any], data: dict[str, Any], stack: UndoStack) -> Game:
    return Game(
        variant,
        load_step(variant, data["step"]),
        stack,
        paid=Counter(data["paid"]),
        seen=frozenset(data["seen"].split()),
        action_count=data["actions"],
        ended=data["ended"],
        undone=tuple(map(Action.of, data["undone"].split())),
        # Release 0.1.0 did not store this.
        dealt=tuple(data.get("dealt", "").split()),
    )


def _frozen(items: list[Any]) -> tuple[Any, ...]:
    return tuple([_frozen(item) if isinstance(item, list) else item for item in items])
