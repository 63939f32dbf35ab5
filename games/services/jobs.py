"""Queueing Celery tasks without ever making a player wait for the broker."""

import logging
from typing import Any

from celery import signature
from django.db import transaction

logger = logging.getLogger(__name__)


def queue(task: str, *args: str | int, **options: Any) -> None:
    """Queue a task once the transaction commits. If it is lost, a sweep does its work."""

    def send() -> None:
        try:
            signature(task, args=args).apply_async(**options)
        except Exception as error:  # noqa: BLE001 - each broker fails with errors of its own
            logger.warning("Could not queue %s, so a sweep will do it: %r", task, error)

    transaction.on_commit(send)
