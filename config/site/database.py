"""The database as commands use it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import OperationalError, connection

MIGRATION_LOCK = int.from_bytes(b"evenhand")


@contextmanager
def direct_connection() -> Iterator[None]:
    # A pool would hide the reason for a failed connection behind a timeout.
    connection.close()
    connection.settings_dict["OPTIONS"].pop("pool", None)
    try:
        yield
    except OperationalError as error:
        raise CommandError(f"Cannot use the database: {error}") from None
    finally:
        connection.close()


def wait_for_turn_to_migrate() -> None:
    """Machines that start together migrate one by one. The turn ends with the connection."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
