"""The geometry of a rating chart. Places are percentages, so that it fits any width."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from leaderboards.duels.models import RatingChange

STEPS = (10, 25, 50, 100, 250, 500, 1000)
MAX_BANDS = 3


class Gridline(NamedTuple):
    rating: int
    y: str


@dataclass(frozen=True)
class Chart:
    changes: Sequence[RatingChange]
    lowest: int
    highest: int
    gridlines: list[Gridline]
    points: str
    last_y: str


def chart(changes: Sequence[RatingChange]) -> Chart:
    """A line through one or more changes, oldest first and evenly spaced."""
    ratings = [changes[0].before, *(change.after for change in changes)]
    lowest, highest = min(ratings), max(ratings)
    step = next((step for step in STEPS if highest - lowest <= step * MAX_BANDS), STEPS[-1])
    bottom = lowest // step * step
    top = max(math.ceil(highest / step) * step, bottom + step)

    def y(rating: int) -> str:
        return f"{100 * (top - rating) / (top - bottom):.1f}"

    return Chart(
        changes=changes,
        lowest=lowest,
        highest=highest,
        gridlines=[Gridline(rating, y(rating)) for rating in range(bottom, top + 1, step)],
        points=" ".join(f"{100 * i / len(changes):.1f},{y(r)}" for i, r in enumerate(ratings)),
        last_y=y(ratings[-1]),
    )
