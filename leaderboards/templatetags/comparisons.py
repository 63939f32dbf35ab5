from collections.abc import Iterable
from typing import NamedTuple, TypeVar
from uuid import UUID

from django import template
from django.urls import reverse

register = template.Library()

T = TypeVar("T")


class Link(NamedTuple):
    verb: str
    url: str


@register.simple_tag
def comparison(game_id: UUID, yardsticks: Iterable[UUID]) -> Link:
    """A game beside the first other one of ``yardsticks``, or its replay if there is none."""
    other = next((yardstick for yardstick in yardsticks if yardstick != game_id), None)
    if other is None:
        return Link("Replay", reverse("games:replay", args=[game_id]))
    return Link("Compare", reverse("games:compare", args=[game_id, other]))


@register.filter
def of_entry(by_entry: dict[int, list[T]], entry_id: int) -> list[T]:
    return by_entry.get(entry_id, [])
