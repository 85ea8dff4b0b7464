"""A backup is rebuilt in a scratch database as it was made, and migrated there. Only then is the site touched."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.migrations.executor import MigrationExecutor

from builder.transfer.backups import file
from builder.transfer.backups.tables import Row, Table, applied, insert, nodes, rows_of, tables_at
from narosia_site.config import SQLITE
from narosia_site.logs import first_line
from rules.core.fields import RefusedError

_MALFORMED = (*file.DAMAGE, ValueError, TypeError, LookupError, ValidationError, IntegrityError)


@contextmanager
def _scratch(site: BaseDatabaseWrapper) -> Iterator[BaseDatabaseWrapper]:
    with TemporaryDirectory() as folder:
        changes = {"ENGINE": SQLITE, "NAME": Path(folder, "scratch"), "CONN_MAX_AGE": None}
        scratch = SQLite(site.settings_dict | changes | {"OPTIONS": {"init_command": "PRAGMA synchronous=OFF"}})
        try:
            yield scratch
        finally:
            scratch.close()


@contextmanager
def _as_default(database: BaseDatabaseWrapper) -> Iterator[None]:
    """So that a migration that names no database cannot reach the live one."""
    usual, connections[DEFAULT_DB_ALIAS] = connections[DEFAULT_DB_ALIAS], database
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = usual


def _unpack(path: Path, scratch: BaseDatabaseWrapper) -> None:
    try:
        with file.opened(path) as (migrations, values):
            MigrationExecutor(scratch).migrate(nodes(migrations))
            missing = {table._meta.db_table: table for table in tables_at(migrations)}
            with transaction.atomic():
                for heading in values:
                    table = missing.pop(heading["table"])
                    if heading != file.heading_of(table):
                        raise LookupError(heading)
                    insert(scratch, table, file.rows_from(values))
                if missing:
                    raise LookupError(missing)
    except RefusedError:
        raise
    except _MALFORMED:
        raise RefusedError("it is damaged or cut short") from None


def _rows_in(scratch: BaseDatabaseWrapper, table: Table) -> Iterator[Row]:
    with _as_default(scratch):
        rows = rows_of(table)
        first = next(rows, None)  # a query keeps to the database where it began
    if first is not None:
        yield first
        yield from rows


def _replace(site: BaseDatabaseWrapper, scratch: BaseDatabaseWrapper, tables: list[Table]) -> None:
    # A session names its user by number, which may now be someone else's.
    names = [Session._meta.db_table, *(table._meta.db_table for table in tables)]
    site.ops.execute_sql_flush(site.ops.sql_flush(no_style(), names, allow_cascade=True))
    for table in tables:
        insert(site, table, _rows_in(scratch, table))
    site.check_constraints()
    for sql in site.ops.sequence_reset_sql(no_style(), tables):
        site.cursor().execute(sql)


def restore(path: Path, *, overwrite: bool) -> Path | None:
    """All of it or nothing. Returns where the SQLite data that it replaced is kept."""
    site, kept = connections[DEFAULT_DB_ALIAS], None
    with _scratch(site) as scratch:
        with _as_default(scratch):
            _unpack(path, scratch)
            executor = MigrationExecutor(scratch)
            executor.migrate(executor.loader.graph.leaf_nodes())
        if (migrations := applied(site)) and any(table._base_manager.exists() for table in tables_at(migrations)):
            if not overwrite:
                raise RefusedError("the database already holds data. To replace all of it, add --overwrite")
            kept = file.keep_copy("restore") if site.vendor == "sqlite" else None
        call_command("migrate", verbosity=0)
        try:
            with transaction.atomic():
                _replace(site, scratch, tables_at(applied(site)))
        except (DataError, IntegrityError) as error:
            raise RefusedError(f"this database will not take it: {first_line(error)}") from None
    return kept
