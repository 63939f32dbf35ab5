"""Score over time, for one game or for several on one clock."""

from collections.abc import Sequence
from typing import NamedTuple

from games.views.replays.timeline import Timeline

WIDTH, HEIGHT = 1000, 100
# A game left overnight must not squeeze its moves into a corner, nor a batch pile up on one spot.
SHORTEST_GAP_MS, LONGEST_GAP_MS = 100, 20_000


class Line(NamedTuple):
    xs: list[float]
    """Where each moment lies across the chart."""
    path: str


class Chart(NamedTuple):
    lines: list[Line]
    low: int
    high: int
    zero: str
    ms: int


def chart(timelines: Sequence[Timeline]) -> Chart:
    scores = [moment.score for timeline in timelines for moment in timeline.moments]
    low, high = min(0, *scores), max(0, *scores)

    def y(score: int) -> str:
        return f"{HEIGHT - HEIGHT * (score - low) / (high - low or 1):.1f}"

    lines = []
    for timeline, xs in zip(timelines, _across(timelines), strict=True):
        changes = (f"H{xs[m.number]}V{y(m.score)}" for m in timeline.moments if m.points)
        lines.append(Line(xs, f"M0 {y(timeline.at(0).score)}{''.join(changes)}H{xs[-1]}"))
    return Chart(lines, low, high, y(0), max(timeline.last.ms for timeline in timelines))


def _across(timelines: Sequence[Timeline]) -> list[list[float]]:
    events = sorted(
        (moment.ms, moment.number, side)
        for side, timeline in enumerate(timelines)
        for moment in timeline.moments[1:]
    )
    offsets = [[0] for _ in timelines]
    total = clock = 0
    for ms, _, side in events:
        total += min(max(ms - clock, SHORTEST_GAP_MS), LONGEST_GAP_MS)
        clock = ms
        offsets[side].append(total)
    return [[round(WIDTH * offset / (total or 1), 4) for offset in line] for line in offsets]
