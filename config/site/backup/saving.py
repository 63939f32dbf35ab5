from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from config.site.backup import archive, tables


def save(path: Path) -> int:
    """Write the site as it is at one moment, and return the number of rows."""
    with _snapshot():
        # Not today's models: the code may have been upgraded and the database not yet.
        migrations = tables.applied()
        if not migrations:
            raise archive.BackupError(
                "The database holds no site. Set EVENHAND_DATA_DIR and DATABASE_URL as the site "
                "has them."
            )
        header = {
            "made_at": timezone.now(),
            "migrations": [(migration.app_label, migration.name) for migration in migrations],
            "secret_key": settings.SECRET_KEY,
        }
        count = 0
        with archive.writing(path, header) as write:
            for name, table in sorted(tables.after(migrations).items()):
                write({"table": name, "columns": list(table.fields), "last_id": table.last_id()})
                for row in table.rows():
                    write(row)
                    count += 1
            write({"rows": count})
    return count


@contextmanager
def _snapshot() -> Iterator[None]:
    """A transaction that sees no later write, and holds none up."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # Not `atomic`, which takes SQLite's one write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.rollback()
