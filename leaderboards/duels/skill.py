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
    teams = [[MODEL.rating(*own)], [MODEL.rating(*other)]]
    [rated], _ = MODEL.rate(teams, ranks=[1 - points, points])
    return Skill(rated.mu, rated.sigma)
