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
def stopwatch(ms: int, rival: int | None = None) -> str:
    """Milliseconds to a tenth of a second, 5:07.3, or as finely as tells them from a rival's."""
    digits = 1
    while rival is not None and rival != ms and _shown(ms, digits) == _shown(rival, digits):
        digits += 1
    return _shown(ms, digits)


def _shown(ms: int, digits: int) -> str:
    return f"{clock(ms // 1000)}.{f'{ms % 1000:03}'[:digits]}"
