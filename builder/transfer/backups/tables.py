"""The site's tables as they are at a given migration, whatever the models of today look like."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from rules.core.fields import RefusedError

APP = "builder"
Table = type[models.Model]
Row = Sequence[Any]
_BATCH = 25  # rows in memory at once, each of which may hold a portrait


def applied_migrations(database: BaseDatabaseWrapper) -> list[str]:
    return sorted(name for app, name in MigrationRecorder(database).applied_migrations() if app == APP)


def nodes(migrations: Iterable[str]) -> list[tuple[str, str]]:
    wanted = [(APP, name) for name in migrations]
    if not MigrationLoader(None).disk_migrations.keys() >= set(wanted):
        raise RefusedError("it comes from a later version of Narosia, so upgrade first")
    return wanted


def tables_at(migrations: Iterable[str]) -> list[Table]:
    """Leaves out sessions and failed sign-ins, and the links to Django's groups and permissions, which are unused."""
    state = MigrationLoader(None).project_state(nodes(migrations))
    return [
        table
        for table in state.apps.get_app_config(APP).get_models(include_auto_created=True)
        if not table._meta.proxy
        and all(field.related_model._meta.app_label == APP for field in fields_of(table) if field.related_model)
    ]


def fields_of(table: Table) -> list[Any]:
    return sorted(table._meta.local_concrete_fields, key=lambda field: str(field.column))


def rows_of(table: Table) -> Iterator[Row]:
    names = [field.attname for field in fields_of(table)]
    return table._base_manager.order_by("pk").values_list(*names).iterator(_BATCH)


def insert(database: BaseDatabaseWrapper, table: Table, rows: Iterator[Row]) -> None:
    """In SQL, because saving a model would put today's date in its time stamps."""
    fields, quoted = fields_of(table), database.ops.quote_name
    columns, places = ", ".join(quoted(field.column) for field in fields), ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {quoted(table._meta.db_table)} ({columns}) VALUES ({places})"

    def prepared(row: Row) -> Row:
        return [each.get_db_prep_save(each.to_python(value), database) for each, value in zip(fields, row, strict=True)]

    with database.cursor() as cursor:
        while batch := [prepared(row) for row in islice(rows, _BATCH)]:
            cursor.executemany(sql, batch)
