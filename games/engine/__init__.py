"""The rules, in pure Python. The names exported here are a public interface."""

from collections.abc import Iterable, Sequence

from games.engine.actions import Action
from games.engine.errors import (
    EngineError,
    IllegalActionError,
    InvalidDealError,
    UnreadableActionError,
)
from games.engine.game import Game
from games.engine.replay import (
    Replay,
    ReplayError,
    TimedAction,
    check_replay,
    read_replay,
    write_replay,
)
from games.engine.shuffle import commitment
from games.engine.variants import VARIANTS, get_variant

__all__ = [
    "VARIANTS",
    "Action",
    "EngineError",
    "Game",
    "IllegalActionError",
    "InvalidDealError",
    "Replay",
    "ReplayError",
    "TimedAction",
    "UnreadableActionError",
    "check_replay",
    "commitment",
    "get_variant",
    "play",
    "read_replay",
    "write_replay",
]


def play(
    variant: str,
    *,
    seed: str = "",
    deck: Sequence[str] | None = None,
    actions: Iterable[Action | str] | str = (),
) -> Game:
    """Deal a game and play actions, given as a list or as text separated by spaces."""
    game = Game.deal(get_variant(variant), seed, deck.split() if isinstance(deck, str) else deck)
    for action in actions.split() if isinstance(actions, str) else actions:
        game.act(action)
    return game
