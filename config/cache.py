"""Caches that carry on in this process's memory while their store is down.

They hold only the counts for rate limits, which are not worth refusing a login or a game for.
"""

import logging
import time
from typing import Any

from django.core.cache.backends import filebased, locmem, redis
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 10
"""How long a failed store is left alone, so that requests do not each wait for its timeout."""


class Forgiving:
    # Django makes a cache object for each thread, so what they learn is kept on the class.
    retry_at = 0.0
    stand_in = locmem.LocMemCache("stand-in", {"OPTIONS": {"MAX_ENTRIES": 10_000}})

    def add(self, *args: Any, **kwargs: Any) -> Any:
        return self._try("add", *args, **kwargs)

    def get(self, *args: Any, **kwargs: Any) -> Any:
        return self._try("get", *args, **kwargs)

    def set(self, *args: Any, **kwargs: Any) -> Any:
        return self._try("set", *args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> Any:
        return self._try("delete", *args, **kwargs)

    def _try(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self.retry_at:
            try:
                return getattr(super(), method)(*args, **kwargs)
            except (OSError, RedisError) as error:
                logger.warning("The cache is down, so this process counts alone: %s", error)
                type(self).retry_at = time.monotonic() + RETRY_SECONDS
        return getattr(self.stand_in, method)(*args, **kwargs)


class FileCache(Forgiving, filebased.FileBasedCache):
    pass


class RedisCache(Forgiving, redis.RedisCache):
    pass
