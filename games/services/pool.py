"""A stock of secret deals that the solver has won. Each is given out once."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.db.models import QuerySet

from games import engine, solvers
from games.engine import shuffle
from games.engine.variant import Variant
from games.models import Deal
from games.services import dealing

KEPT_FOR_RANKED = 2
RUNNING_LOW = 4
"""Below this many deals, getting another matters more than a high par."""
DECIDING_SECONDS = 3
HURRIED_PAR_SECONDS = 1
MOST_MISSES = 30
REST_SECONDS = 60 * 60
"""A variant rests this long once so many tries in a row have added nothing."""


@transaction.atomic
def take(variant: Variant[Any], *, difficulty: str = "") -> Deal:
    """A winnable deal, of that difficulty if there is one. With the pool empty, a random deal."""
    waiting = _waiting(variant).select_for_update(skip_locked=True).order_by("pk")
    deal = waiting.filter(difficulty=difficulty).first() or waiting.first()
    if deal is None:
        return dealing.secret_deal(variant)
    deal.in_pool = False
    deal.save(update_fields=("in_pool",))
    return deal


def take_for_practice(variant: Variant[Any], *, difficulty: str = "") -> Deal:
    """Like ``take``, but no run of New deals can leave a contest without a winnable one."""
    if _waiting(variant).count() <= KEPT_FOR_RANKED:
        return dealing.secret_deal(variant)
    return take(variant, difficulty=difficulty)


def neediest() -> Variant[Any] | None:
    """The variant with the fewest deals, among those that are short of some difficulty.

    A miss counts as a deal, so a variant whose deals are hard to find takes only its turn.
    """
    turns = {}
    for slug, variant in engine.VARIANTS.items():
        stock = _stock(variant)
        misses = cache.get(_misses_key(variant, stock), 0)
        fewest = min(stock[difficulty] for difficulty in Deal.Difficulty.values)
        if fewest < settings.POOL_SIZE and misses < MOST_MISSES:
            turns[slug] = stock.total() + misses
    return engine.VARIANTS[min(turns, key=turns.__getitem__)] if turns else None


def try_a_deal(variant: Variant[Any], interrupted: Callable[[float], bool]) -> Deal | None:
    """Solve one random deal, and keep it if it is winnable and its difficulty is wanted."""
    key = _misses_key(variant, _stock(variant))
    misses = cache.get(key, 0)
    # Counted beforehand, so that a solver that crashes gives way too.
    cache.set(key, misses + 1, REST_SECONDS)
    deal = _find_a_deal(variant, interrupted)
    if deal is not None:
        cache.delete(key)
    elif interrupted(1.0):
        cache.set(key, misses, REST_SECONDS)
    return deal


def _misses_key(variant: Variant[Any], stock: Counter[str]) -> str:
    """Misses belong to one size of stock, so taking a deal ends a rest."""
    return f"pool-misses:{variant.slug}:{stock.total()}"


def _find_a_deal(variant: Variant[Any], interrupted: Callable[[float], bool]) -> Deal | None:
    seed = shuffle.random_seed()
    table = engine.Game.deal(variant, seed)
    first = solvers.solve(table, solvers.Budget(DECIDING_SECONDS, on_check=interrupted))
    if first.verdict != solvers.Verdict.WINNABLE:
        return None
    difficulty = solvers.difficulty(table)
    stock = _stock(variant)
    if stock[difficulty] >= settings.POOL_SIZE:
        return None
    seconds = HURRIED_PAR_SECONDS if stock.total() < RUNNING_LOW else settings.PAR_SECONDS
    best = solvers.improve(table, first, solvers.Budget(seconds, on_check=interrupted))
    if interrupted(1.0):
        return None
    line = " ".join(map(str, best.line))
    return dealing.create(
        variant, seed, difficulty=difficulty, par=best.score, par_line=line, in_pool=True
    )


def _waiting(variant: Variant[Any]) -> QuerySet[Deal]:
    return Deal.objects.filter(in_pool=True, variant_slug=variant.slug, rules=variant.rules)


def _stock(variant: Variant[Any]) -> Counter[str]:
    return Counter(_waiting(variant).values_list("difficulty", flat=True))
