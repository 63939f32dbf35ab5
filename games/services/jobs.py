"""Queueing Celery tasks without ever making a player wait for the broker."""

import logging
from time import monotonic
from typing import Any

from celery import signature
from celery.exceptions import OperationalError
from django.db import transaction

logger = logging.getLogger(__name__)

HUNG_AFTER_SECONDS = 0.5
RETRY_SECONDS = 10
"""How long a hung broker is left alone, so that requests do not each wait for its timeout."""


class Sender:
    retry_at = 0.0

    def send(self, task: str, args: tuple[str | int, ...], options: dict[str, Any]) -> None:
        started = monotonic()
        if started < self.retry_at:
            return
        try:
            signature(task, args=args).apply_async(**options)
        except Exception as error:  # noqa: BLE001 - each broker fails with errors of its own
            logger.warning("Could not queue %s, so a sweep will do it: %r", task, error)
            if isinstance(error, OperationalError) and monotonic() > started + HUNG_AFTER_SECONDS:
                self.retry_at = monotonic() + RETRY_SECONDS


_sender = Sender()


def queue(task: str, *args: str | int, **options: Any) -> None:
    """Queue a task once the transaction commits. If it is lost, a sweep does its work."""
    transaction.on_commit(lambda: _sender.send(task, args, options))
