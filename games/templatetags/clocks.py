import math

from django import template

register = template.Library()


@register.filter
def clock(seconds: float) -> str:
    """Seconds as a clock shows them: 5:07, or 1:05:07."""
    minutes, second = divmod(math.ceil(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


@register.filter
def stopwatch(ms: int) -> str:
    """Milliseconds to a tenth of a second: 5:07.3."""
    return f"{clock(ms // 1000)}.{ms % 1000 // 100}"
