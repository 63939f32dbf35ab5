from typing import Any

from django import template

from games.engine.actions import END, SPELLINGS, UNDO
from games.engine.variant import Variant
from games.services.gestures import FINISH, REDO

register = template.Library()


@register.filter
def vocabulary(variant: Variant[Any]) -> dict[str, Any]:
    """What the table needs to read a typed line. It names every card, in the pack's own order."""
    return {
        "spellings": SPELLINGS,
        "words": [*variant.words, UNDO.source, END.source, FINISH, REDO],
        "sources": list(variant.sources),
        "places": list(variant.places),
    }
