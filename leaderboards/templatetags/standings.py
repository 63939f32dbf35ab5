from collections.abc import Iterable
from itertools import islice

from django import template

register = template.Library()

ROWS_IN_VIEW = 5


@register.filter
def is_out_of_view(own: object, page: Iterable[object]) -> bool:
    """Whether the viewer's own row is too far down, or on another page, and so heads the table."""
    return bool(own) and own not in islice(page, ROWS_IN_VIEW)
