"""Gives a search's memory back, so that an idle worker does not stay at its largest size."""

import ctypes
import gc
import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_clearers: list[Callable[[], None]] = []


def remembered(most: int | None = None) -> Callable[[F], F]:
    """Cache until ``release``. A few entries left behind would pin the pages of a whole search."""

    def decorate(function: F) -> F:
        cached = lru_cache(most)(function)
        _clearers.append(cached.cache_clear)
        return cast("F", cached)

    return decorate


def release() -> None:
    for clear in _clearers:
        clear()
    # Python's own cache of attribute names pins pages in the same way.
    if sys.version_info >= (3, 13):
        sys._clear_internal_caches()
    else:
        sys._clear_type_cache()
    # A recursive search and its table are a cycle, and an idle process never collects.
    gc.collect()
    # glibc keeps freed memory unless it is asked. Other C libraries have no such call.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
