"""A stock of secret deals that the solver has won. Each is given out once."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from django.conf import settings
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
    """The variant with the fewest deals, among those that are short of some difficulty."""
    stocks = {slug: _stock(variant) for slug, variant in engine.VARIANTS.items()}
    short = [
        slug
        for slug, stock in stocks.items()
        if any(stock[difficulty] < settings.POOL_SIZE for difficulty in Deal.Difficulty.values)
    ]
    return engine.VARIANTS[min(short, key=lambda slug: stocks[slug].total())] if short else None


def try_a_deal(variant: Variant[Any], interrupted: Callable[[float], bool]) -> Deal | None:
    """Solve one random deal, and keep it if it is winnable and its difficulty is wanted."""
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
