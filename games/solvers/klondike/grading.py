"""Difficulty: how often a simple player, who cannot see face-down cards, wins the deal."""

from random import Random

from games.engine.variants.klondike.rules import Position
from games.solvers.klondike.moves import settle, successors
from games.solvers.klondike.table import Table
from games.solvers.solver import Difficulty

GAMES = 200
EASY_FROM = 0.75
MEDIUM_FROM = 0.35
MOST_MOVES = 80


def grade(position: Position) -> Difficulty:
    share = share_won(position)
    if share >= EASY_FROM:
        return Difficulty.EASY
    return Difficulty.MEDIUM if share >= MEDIUM_FROM else Difficulty.HARD


def share_won(position: Position) -> float:
    table = Table(position)
    random = Random(0)  # noqa: S311
    return sum(_wins(table, random) for _ in range(GAMES)) / GAMES


def _wins(table: Table, random: Random) -> bool:
    """Send safe cards home, dig into a column if possible, otherwise send any card home."""
    state = table.start
    for _ in range(MOST_MOVES):
        state = settle(table, state)
        heads, _, _, home = state
        if not heads & table.covering:
            return True
        options = [child for child in successors(table, state) if not home & ~child[3]]
        if not options:
            break
        state = random.choice([child for child in options if child[0] != heads] or options)
    return False
