"""Rating arithmetic: openskill, on a scale that chess players will know."""

from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_DUELS = 5
"""A rating is provisional until it rests on this many duels."""

MODEL = PlackettLuce(mu=1500, sigma=350, beta=175, tau=10)
WIN, TIE, LOSS = 1.0, 0.5, 0.0


class Skill(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma


def after(own: Skill, other: Skill, points: float) -> Skill:
    """A player's skill after a WIN, TIE or LOSS against another."""
    # openskill's own tie gives both sides the same change, however far apart they are.
    won, lost = _rate(own, other, ranks=[1, 2]), _rate(own, other, ranks=[2, 1])
    return Skill(points * won.mu + (1 - points) * lost.mu, won.sigma)


def _rate(own: Skill, other: Skill, ranks: list[float]) -> Skill:
    [rated], _ = MODEL.rate([[MODEL.rating(*own)], [MODEL.rating(*other)]], ranks=ranks)
    return Skill(rated.mu, rated.sigma)
