"""What the solver's worker does next. The database is the queue, so a player always goes first."""

import time
from collections.abc import Callable

from games.services import asking, jobs, pool

LOOK_UP_EVERY_SECONDS = 0.25


def do_next(*, stopping: Callable[[], bool] = lambda: False) -> None:
    """Do one piece of work, and queue another turn if there may be more."""
    if asking.answer_next() or _stock_the_pool(stopping):
        jobs.queue("games.tasks.solve_next", expires=5)


def _stock_the_pool(stopping: Callable[[], bool]) -> bool:
    variant = pool.neediest()
    if variant is not None:
        pool.try_a_deal(variant, _Interruption(stopping))
    return variant is not None


class _Interruption:
    """Tells a search for the pool to give way, and keeps telling it once it has."""

    def __init__(self, stopping: Callable[[], bool]) -> None:
        self._stopping = stopping
        self._looked_at = time.monotonic()
        self._interrupted = False

    def __call__(self, progress: float) -> bool:
        if not self._interrupted and time.monotonic() - self._looked_at > LOOK_UP_EVERY_SECONDS:
            self._looked_at = time.monotonic()
            self._interrupted = self._stopping() or asking.waiting().exists()
        return self._interrupted
