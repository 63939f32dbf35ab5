"""The one way that a page shows a moment. Every template has it without loading it."""

from datetime import datetime

from django import template
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

# Each has its match in site/times.js.
STYLES = {
    "full": "D j M Y, H:i T",
    "short": "j M Y, H:i T",
    "date": "j M Y T",
    "month": "F Y T",
}


@register.simple_tag
def moment(at: datetime, style: str = "full") -> SafeString:
    """Show `at` in the site's time zone, named, until site/times.js puts it in the reader's."""
    at = timezone.localtime(at)
    return format_html(
        '<time datetime="{}" data-local="{}">{}</time>',
        at.isoformat(timespec="seconds"),
        style,
        dateformat.format(at, STYLES[style]),
    )
