"""The solver's part in keeping the pool stocked."""

from collections.abc import Callable
from typing import Any

from django.core.cache import cache

from games import engine
from games.engine.variant import Variant
from games.services import pool
from games.solvers import Budget

DECIDING_SECONDS = 1
MOST_MISSES = 30
"""After so many misses in a row a variant is still tried, but only when nothing else waits."""
MISSES_KEPT_SECONDS = 60


def neediest(mark: int, *, even_failing: bool = False) -> Variant[Any] | None:
    """Of the variants with fewer deals in stock than the mark, the one with the fewest.

    A miss counts as a deal, so a variant whose deals are hard to find takes only its turn.
    """
    stock, turns = pool.stock(), {}
    for slug in engine.VARIANTS:
        if stock[slug] < mark:
            misses = cache.get(_misses_key(slug), 0)
            if even_failing or misses < MOST_MISSES:
                turns[slug] = stock[slug] + misses
    return engine.VARIANTS[min(turns, key=turns.__getitem__)] if turns else None


def try_next(
    mark: int, interrupted: Callable[[float], bool], *, even_failing: bool = False
) -> bool:
    """Try one deal for the neediest variant, and say whether there was one."""
    variant = neediest(mark, even_failing=even_failing)
    if variant is None:
        return False
    key = _misses_key(variant.slug)
    misses = cache.get(key, 0)
    # Counted beforehand, so that a solver that crashes gives way too.
    cache.set(key, misses + 1, MISSES_KEPT_SECONDS)
    if pool.try_a_deal(variant, Budget(DECIDING_SECONDS, on_check=interrupted)):
        cache.delete(key)
    elif interrupted(1.0):
        cache.set(key, misses, MISSES_KEPT_SECONDS)
    return True


def _misses_key(slug: str) -> str:
    return f"pool-misses:{slug}"
