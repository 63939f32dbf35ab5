"""Deals that are really winnable, at no cost in searching."""

from itertools import cycle

from games.engine import VARIANTS
from games.services import dealing
from games.solvers import proving, starters


def proved_deal(slug="klondike", index=0, **fields):
    """Won by the solver, with no par yet."""
    return dealing.proved_deal(VARIANTS[slug], starters.of(VARIANTS[slug])[index], **fields)


def prove_instantly(monkeypatch, *, never=()):
    """Every seed is "won" at once, but not by these variants. Returns the slugs tried."""
    tried, grades = [], cycle(("easy", "medium", "hard"))

    def prove(variant, seed, budget):
        tried.append(variant.slug)
        return None if variant.slug in never else proving.Proof(seed, next(grades), "draw")

    monkeypatch.setattr(proving, "prove", prove)
    return tried
