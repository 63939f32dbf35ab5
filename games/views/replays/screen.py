"""What the viewer and the comparison both show: boards at a move, the controls and the chart."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest, QueryDict
from django.utils.http import urlencode

from games.views.replays import boards
from games.views.replays.chart import Line, chart
from games.views.replays.timeline import Moment, Timeline

PARAMETERS = ("move", "other")
"""What the address calls the move shown on each board."""


class Side(NamedTuple):
    timeline: Timeline
    address: str
    """Where its boards are served."""
    name: str = ""


def number_in(values: QueryDict, name: str) -> int | None:
    text = values.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else None


def query(numbers: Sequence[int], **options: str) -> str:
    return "?" + urlencode(dict(zip(PARAMETERS, numbers, strict=False)) | options)


def screen_context(request: HttpRequest, sides: Sequence[Side]) -> dict[str, Any]:
    timelines = [side.timeline for side in sides]
    shown = [
        timeline.at(number_in(request.GET, name) or 0)
        for timeline, name in zip(timelines, PARAMETERS, strict=False)
    ]
    graph = chart(timelines)
    each = list(zip(sides, shown, graph.lines, strict=True))
    return {
        "variant": timelines[0].variant,
        "chart": graph,
        "sides": [
            {
                "name": side.name,
                "address": side.address,
                "moment": moment,
                "last": side.timeline.last,
                "board": boards.draw(side.timeline, moment),
                "path": line.path,
                "x": line.xs[moment.number],
            }
            for side, moment, line in each
        ],
        "steps": {
            "first": query([0 for _ in sides]),
            "previous": query([s.timeline.at(m.number - 1).number for s, m, _ in each]),
            "next": query([s.timeline.at(m.number + 1).number for s, m, _ in each]),
            "last": query([timeline.last.number for timeline in timelines]),
        },
        "has_undos": any(m.undone for timeline in timelines for m in timeline.moments),
        "tracks": [_track(*parts, name) for parts, name in zip(each, PARAMETERS, strict=False)],
    }


def _track(side: Side, shown: Moment, line: Line, parameter: str) -> dict[str, Any]:
    """What the script needs to play one game."""
    timeline = side.timeline
    return {
        "address": side.address,
        "parameter": parameter,
        "window": boards.window_size(timeline),
        "at": shown.number,
        "won": timeline.picture(timeline.last).won,
        "moments": [
            (m.words, m.points, m.score, m.ms, x, m.undone)
            for m, x in zip(timeline.moments, line.xs, strict=True)
        ],
    }
