"""The pieces that board templates are made of.

A board with a ``table`` in its context is playable; without one it is a picture.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from games.engine import cards
from games.views.table import Mark

register = template.Library()

BACK = mark_safe('<span class="card down"><span class="face"></span></span>')


@register.simple_tag(takes_context=True)
def card(context: template.Context, card: str | None, source: str = "") -> SafeString:
    """One card. ``source`` is what an action calls it, where that is not its own name."""
    return pile(context, [card], source) if card else SafeString("")


@register.simple_tag(takes_context=True)
def pile(context: template.Context, pile: Sequence[str], source: str = "") -> SafeString:
    table = context.get("table")
    html = (
        BACK if card == cards.FACE_DOWN else _card(card, table and table.mark(source or card))
        for card in pile
    )
    return SafeString("".join(html))


@register.simple_tag(takes_context=True)
def slots(context: template.Context, held: Mapping[str, str], style: str = "") -> SafeString:
    """Places that hold one card each."""
    table = context.get("table")
    html = (_slot(place, style, card, table and table.mark(card)) for place, card in held.items())
    return SafeString("".join(html))


@lru_cache(maxsize=8192)
def _slot(place: str, style: str, card: str, mark: Mark | None) -> SafeString:
    html = '<div class="slot {}" data-place="{}">{}</div>'
    return format_html(html, style, place, _card(card, mark))


@lru_cache(maxsize=8192)
def _card(card: str, mark: Mark | None) -> SafeString:
    """Cached, because drawing cards is most of the cost of a move."""
    face = format_html('<span class="face" aria-hidden="true"><b>{}</b><i></i></span>', index(card))
    if mark is None:
        return format_html(
            '<span class="card" role="img" data-card="{}" aria-label="{}">{}</span>',
            card,
            cards.name(card),
            face,
        )
    attributes = {
        "id": f"card-{mark.source}",
        "class": "card" + " hinted" * mark.hinted + " last" * mark.moved_last,
        "name": "action",
        "value": mark.source,
        "data-card": card,
        "data-source": mark.targets and mark.source,
        "data-to": " ".join(mark.targets),
        "data-tap": mark.tap,
        # Tab stops at the cards that can move; the arrow keys reach them all.
        "tabindex": "" if mark.targets else "-1",
        "aria-label": cards.name(card),
    }
    filled = ((name, value) for name, value in attributes.items() if value)
    return format_html("<button{}>{}</button>", format_html_join("", ' {}="{}"', filled), face)


@register.filter
def numbered(piles: Sequence[cards.Pile], letter: str) -> Iterator[tuple[str, str, cards.Pile]]:
    """Each pile after its number and its place, such as "3" and "t3"."""
    return ((str(number), f"{letter}{number}", pile) for number, pile in enumerate(piles, 1))


@register.filter
def index(card: str) -> str:
    """The rank as it is printed in a card's corner."""
    return card[0].replace("T", "10")


@register.filter
@cache
def below(card: str | None) -> str:
    """The cards under this one on a foundation that is built up, bottom first."""
    if not card:
        return ""
    return " ".join(cards.card_of(rank, cards.suit(card)) for rank in range(1, cards.rank(card)))


@register.filter
@cache
def above(card: str) -> str:
    """The cards under this one on a foundation that is built down, bottom first."""
    ranks = range(cards.KING, cards.rank(card), -1)
    return " ".join(cards.card_of(rank, cards.suit(card)) for rank in ranks)


@register.filter
def card_name(card: str) -> str:
    return cards.name(card)


@register.filter
def suit_name(suit: str) -> str:
    return cards.SUIT_NAMES[suit]


@register.filter
def face_down(pile: Sequence[str]) -> int:
    return pile.count(cards.FACE_DOWN)
