"""Shortening a line in which a card moves twice where once, or not at all, would do."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import TypeAlias

from games.engine import Action
from games.engine.variant import P, Variant

Line: TypeAlias = tuple[Action, ...]
Shortcuts: TypeAlias = Callable[[Sequence[Action], int], Iterable[tuple[int, Sequence[Action]]]]
"""Given a line and an index, stretches that start there: where each stops, and a shorter one."""


def without_detours(
    variant: Variant[P],
    start: P,
    moves: Iterable[Action],
    shortcuts: Shortcuts,
    same: Callable[[P, P], bool],
) -> Line:
    """Take each shortcut that the rules allow and that ends in the same position."""
    line = list(moves)
    positions = list(accumulate(line, variant.play, initial=start))
    length_before = len(line) + 1
    while len(line) < length_before:
        length_before = len(line)
        for index in reversed(range(length_before)):
            for stop, shorter in shortcuts(line, index) if index < len(line) else ():
                passed = _follow(variant, positions[index], shorter)
                if passed and same(passed[-1], positions[stop]):
                    line[index:stop], positions[index : stop + 1] = shorter, passed
                    break
    return tuple(line)


def _follow(variant: Variant[P], start: P, line: Iterable[Action]) -> list[P]:
    """Each position on the way, or none if a move is not allowed."""
    passed = [start]
    for move in line:
        if move not in variant.moves(passed[-1]):
            return []
        passed.append(variant.play(passed[-1], move))
    return passed
