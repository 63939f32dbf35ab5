"""Hints, the proof of a stuck position, and Finish: all from cards that have been seen."""

from games.engine.actions import Action
from games.engine.variant import Seen
from games.engine.variants.klondike.rules import Position


def hints(position: Position, seen: Seen) -> list[Action]:
    return []


def stuck(position: Position, seen: Seen) -> bool:
    return False


def finish(position: Position, seen: Seen) -> list[Action]:
    return []
