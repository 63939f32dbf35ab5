"""Many rows at once, through PostgreSQL's COPY."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.models import Model


def copy(template: Model, varying: str, rows: Iterable[Sequence[Any]]) -> None:
    """Insert rows that give the ``varying`` columns, and are like the template in the rest."""
    columns = varying.split()
    fixed = [
        field
        for field in template._meta.concrete_fields
        if field.column not in columns and not field.primary_key
    ]
    rest = [field.get_db_prep_save(getattr(template, field.attname), connection) for field in fixed]
    names = ", ".join(f'"{name}"' for name in (*columns, *(field.column for field in fixed)))
    with (
        connection.cursor() as cursor,
        cursor.copy(f"COPY {template._meta.db_table} ({names}) FROM STDIN") as stream,
    ):
        for row in rows:
            stream.write_row((*row, *rest))


def analyse() -> None:
    """What autovacuum would have done while a real site grew."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
