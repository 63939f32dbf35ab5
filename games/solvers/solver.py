"""What a variant's solver module provides."""

from enum import StrEnum
from importlib import import_module
from typing import Any, NamedTuple, Protocol, cast

from games.engine import Action
from games.engine.variant import Variant
from games.solvers.budget import Budget


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    """Proved by a complete search."""
    UNKNOWN = "unknown"


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Finding(NamedTuple):
    verdict: Verdict
    line: tuple[Action, ...] = ()
    """Full moves that win, without undo."""


class Solver(Protocol):
    """Solvers see the hidden cards. Each takes any position of its variant that is not yet won."""

    def search(self, position: Any, budget: Budget, *, reshuffles: bool = True) -> Finding:
        """Decide the position as soon as possible."""

    def improve(
        self, position: Any, line: tuple[Action, ...], budget: Budget, *, reshuffles: bool = True
    ) -> tuple[Action, ...]:
        """Spend the budget on a winning line that scores more than this one."""

    def difficulty(self, position: Any) -> Difficulty:
        """Grade a winnable deal, repeatably and within about half a second."""


def solver_for(variant: Variant[Any]) -> Solver:
    return cast("Solver", import_module(f"games.solvers.{variant.slug}"))
