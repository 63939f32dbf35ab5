"""Rows in and out of tables, by the models as they were at a given set of migrations."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState
from django.db.models.functions import Cast

from config.site.backup.archive import BackupError

CHUNK = 200
"""Rows held in memory at once."""


def in_order(names: Collection[tuple[str, str]], whose: str) -> list[Migration]:
    """The named migrations, in the order in which they run."""
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    if unknown := sorted(set(names) - set(graph.nodes)):
        raise BackupError(
            f"{whose} is from a newer Evenhand: this one lacks migration {'.'.join(unknown[0])}. "
            "Upgrade, then try again."
        )
    plan = executor.migration_plan(graph.leaf_nodes(), clean_start=True)
    return [migration for migration, _ in plan if (migration.app_label, migration.name) in names]


def applied() -> list[Migration]:
    return in_order(MigrationExecutor(connection).recorder.applied_migrations(), "The database")


def after(migrations: Iterable[Migration]) -> dict[str, "Table"]:
    """The tables that these migrations make, by name."""
    state = ProjectState()
    for migration in migrations:
        migration.mutate_state(state, preserve=False)
    return {
        model._meta.db_table: Table(model)
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


@dataclass
class Table:
    model: type[models.Model]

    @property
    def name(self) -> str:
        return self.model._meta.db_table

    @property
    def fields(self) -> dict[str, Any]:
        """By column."""
        fields: Any = self.model._meta.local_fields
        return {field.column: field for field in fields if field.concrete and not field.generated}

    def rows(self) -> Iterator[tuple[Any, ...]]:
        # JSON travels as its text, which tells a JSON null from no value.
        values = [
            Cast(field.attname, models.TextField()) if _is_json(field) else field.attname
            for field in self.fields.values()
        ]
        rows = self.model._base_manager.order_by(self.model._meta.pk.attname)
        return rows.values_list(*values).iterator(chunk_size=CHUNK)

    def insert(self, columns: list[str], rows: Iterable[list[Any]]) -> None:
        """Not through the ORM, which would stamp `auto_now` fields and send signals."""
        fields = [self.fields[column] for column in columns]
        database = connections[DEFAULT_DB_ALIAS]
        prepared = (
            [
                value
                if _is_json(field)
                else field.get_db_prep_save(field.to_python(value), database)
                for field, value in zip(fields, row, strict=True)
            ]
            for row in rows
        )
        quote = connection.ops.quote_name
        target = f"{quote(self.name)} ({', '.join(map(quote, columns))})"
        with connection.cursor() as cursor, connection.wrap_database_errors:
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in prepared:
                        copy.write_row(row)
            else:
                marks = ", ".join(["%s"] * len(columns))
                while chunk := list(islice(prepared, CHUNK)):
                    cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", chunk)  # noqa: S608

    def last_id(self) -> int | None:
        """The highest id ever given out. A session may still name a row that has been deleted."""
        if not (field := self.model._meta.auto_field):
            return None
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute(
                    "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                    [connection.ops.quote_name(self.name), field.column],
                )
            else:
                cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [self.name])
            given = cursor.fetchone()[0]
        highest = self.model._base_manager.aggregate(id=models.Max("pk"))["id"]
        return max(given or 0, highest or 0) or None

    def count_on_from(self, last_id: int) -> None:
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                    [connection.ops.quote_name(self.name), self.model._meta.pk.column, last_id],
                )
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [self.name])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [self.name, last_id])


def _is_json(field: Any) -> bool:
    return isinstance(field, models.JSONField)
