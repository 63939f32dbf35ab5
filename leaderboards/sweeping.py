import logging
from collections.abc import Callable, Iterable
from typing import TypeVar

logger = logging.getLogger(__name__)

T = TypeVar("T")


def each(items: Iterable[T], work: Callable[[T], object]) -> None:
    """Do a sweep's work item by item, so that one bad row holds up none of the others."""
    for item in items:
        try:
            work(item)
        except Exception:
            logger.exception("%s failed on %r", work.__name__, item)
