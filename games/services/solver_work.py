"""What the solver's worker does next: questions, then reviews, then the pool.

The database is the queue, and each kind of work gives way to those before it.
"""

import time
from collections.abc import Callable

from games.services import asking, jobs, pool, reviewing
from games.solvers import memory

LOOK_UP_EVERY_SECONDS = 0.25


def do_next(*, stopping: Callable[[], bool] = lambda: False) -> None:
    """Do one piece of work, and queue another turn if there may be more."""

    def review_must_wait() -> bool:
        return stopping() or asking.waiting().exists()

    def pool_must_wait() -> bool:
        return review_must_wait() or reviewing.waiting().exists()

    if (
        asking.answer_next()
        or reviewing.review_next(_Interruption(review_must_wait))
        or _stock_the_pool(_Interruption(pool_must_wait))
    ):
        memory.release()
        jobs.queue("games.tasks.solve_next", expires=5)


def _stock_the_pool(interrupted: Callable[[float], bool]) -> bool:
    variant = pool.neediest()
    if variant is not None:
        pool.try_a_deal(variant, interrupted)
    return variant is not None


class _Interruption:
    """Tells a search to give way, and keeps telling it once it has."""

    def __init__(self, must_wait: Callable[[], bool]) -> None:
        self._must_wait = must_wait
        self._looked_at = time.monotonic()
        self._interrupted = False

    def __call__(self, progress: float) -> bool:
        if not self._interrupted and time.monotonic() - self._looked_at > LOOK_UP_EVERY_SECONDS:
            self._looked_at = time.monotonic()
            self._interrupted = self._must_wait()
        return self._interrupted
