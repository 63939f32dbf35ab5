"""Proving that a deal can be won, which is far quicker than finding its par."""

from typing import Any, NamedTuple

from games import engine, solvers
from games.engine.variant import Variant


class Proof(NamedTuple):
    seed: str
    difficulty: str
    line: str
    """Full moves that win, with spaces between."""


def prove(variant: Variant[Any], seed: str, budget: solvers.Budget) -> Proof | None:
    """The first win that the solver finds, or None if it finds none within the budget."""
    opening = engine.Game.deal(variant, seed)
    solution = solvers.solve(opening, budget)
    if solution.verdict != solvers.Verdict.WINNABLE:
        return None
    return Proof(seed, str(solvers.difficulty(opening)), " ".join(map(str, solution.line)))
