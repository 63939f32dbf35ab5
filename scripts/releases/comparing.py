"""Says, in a line each, what a program written for the old surface would miss in the new."""

from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from math import inf
from typing import Any

Description = dict[str, Any]
Breaks = Iterator[str]

BY_POSITION = {"POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD"}


def breaks(old: Description, new: Description) -> list[str]:
    return [
        *each("command", old["commands"], new["commands"], command),
        *each("setting", old["settings"], new["settings"], gone),
        *gone("page", old["pages"], new["pages"]),
        *each("engine", old["engine"], new["engine"], python_name),
        *each("board", old["boards"], new["boards"], gone),
    ]


def gone(where: str, old: Iterable[object], new: Iterable[object]) -> Breaks:
    kept = list(new)
    return (f"{where}: {item} is gone" for item in old if item not in kept)


def each(
    where: str, old: Description, new: Description, compare: Callable[[str, Any, Any], Breaks]
) -> Breaks:
    """Every old key is still there, and its value compares well."""
    yield from gone(where, old, new)
    for key, value in old.items():
        if key in new:
            yield from compare(f"{where} {key}", value, new[key])


def command(where: str, old: Description, new: Description) -> Breaks:
    yield from each(where, old["flags"], new["flags"], _argument)
    added = {flag: now for flag, now in new["flags"].items() if flag not in old["flags"]}
    for was, now in zip_longest(old["positional"], new["positional"]):
        if was is None:
            added[now["name"]] = now
        elif now is None:
            yield f"{where}: {was['name']} is gone"
        else:
            yield from _argument(f"{where} {was['name']}", was, now)
    yield from (f"{where} {name}: newly required" for name, now in added.items() if now["required"])


def _argument(where: str, old: Description, new: Description) -> Breaks:
    if new["required"] and not old["required"]:
        yield f"{where}: newly required"
    most_before, most_now = (inf if each["most"] is None else each["most"] for each in (old, new))
    if new["fewest"] > old["fewest"] or most_now < most_before:
        yield f"{where}: takes another number of values"
    if new["type"] not in (old["type"], "text") and (old["type"], new["type"]) != ("int", "float"):
        yield f"{where}: the type changed from {old['type']} to {new['type']}"
    if new["choices"]:
        yield from gone(where, old["choices"] or ["the free choice of a value"], new["choices"])


def python_name(where: str, old: Description, new: Description) -> Breaks:
    yield from gone(f"{where} type", old["types"], new["types"])
    if "parameters" not in old:
        return
    if "parameters" not in new:
        yield f"{where}: can no longer be called"
        return
    before, after = (
        {each["name"]: each | {"place": place} for place, each in enumerate(side["parameters"])}
        for side in (old, new)
    )
    yield from each(where, before, after, _parameter)
    for name, now in after.items():
        if name not in before and now["default"] is None and not now["kind"].startswith("VAR_"):
            yield f"{where} {name}: newly required"


def _parameter(where: str, old: Description, new: Description) -> Breaks:
    if new["kind"] not in (old["kind"], "POSITIONAL_OR_KEYWORD"):
        yield f"{where}: is passed in another way"
    elif old["kind"] in BY_POSITION and new["place"] != old["place"]:
        yield f"{where}: has moved"
    if old["default"] is not None and new["default"] is None:
        yield f"{where}: newly required"
    elif old["default"] not in (None, new["default"]):
        yield f"{where}: the default changed from {old['default']} to {new['default']}"
