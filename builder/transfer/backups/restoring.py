"""A backup is rebuilt in a scratch database as it was made, and migrated there. Only then is the site touched."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, DataError, IntegrityError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from builder.transfer.backups import file, scratch
from builder.transfer.backups.tables import Row, Table, applied_migrations, insert, nodes, rows_of, tables_at
from narosia_site import disk
from narosia_site.logs import first_line
from rules.core.fields import RefusedError

_MALFORMED = (*file.DAMAGE, ValueError, TypeError, LookupError, ValidationError, IntegrityError)


class UnconfirmedError(Exception):
    """The commit got no answer, so the database holds either all of the old data or all of the new."""


def _unpack(path: Path, rebuilt: BaseDatabaseWrapper) -> None:
    try:
        with file.opened(path) as (migrations, values):
            MigrationExecutor(rebuilt).migrate(nodes(migrations))
            missing = {table._meta.db_table: table for table in tables_at(migrations)}
            with transaction.atomic():
                for heading in values:
                    table = missing.pop(heading["table"])
                    if heading != file.heading_of(table):
                        raise LookupError(heading)
                    insert(rebuilt, table, file.rows_from(values))
                if missing:
                    raise LookupError(missing)
    except RefusedError:
        raise
    except _MALFORMED:
        raise RefusedError("it is damaged or cut short") from None


def _rows_in(rebuilt: BaseDatabaseWrapper, table: Table) -> Iterator[Row]:
    with scratch.as_default(rebuilt):
        rows = rows_of(table)
        first = next(rows, None)  # a query keeps to the database where it began
    if first is not None:
        yield first
        yield from rows


def _replace(site: BaseDatabaseWrapper, rebuilt: BaseDatabaseWrapper, tables: list[Table]) -> None:
    # A session names its user by number, which may now be someone else's.
    names = [Session._meta.db_table, *(table._meta.db_table for table in tables)]
    site.ops.execute_sql_flush(site.ops.sql_flush(no_style(), names, allow_cascade=True))
    for table in tables:
        insert(site, table, _rows_in(rebuilt, table))
    site.check_constraints()
    for sql in site.ops.sequence_reset_sql(no_style(), tables):
        site.cursor().execute(sql)


def _rebuild(path: Path, rebuilt: BaseDatabaseWrapper) -> None:
    try:
        with scratch.as_default(rebuilt):
            _unpack(path, rebuilt)
            executor = MigrationExecutor(rebuilt)
            executor.migrate(executor.loader.graph.leaf_nodes())
    except DatabaseError as error:
        raise RefusedError(f"it could not be unpacked in {gettempdir()}: {disk.cause_of(error)}") from None


def _holds_data(site: BaseDatabaseWrapper) -> bool:
    migrations = applied_migrations(site)
    return bool(migrations) and any(table._base_manager.exists() for table in tables_at(migrations))


def _fill(site: BaseDatabaseWrapper, rebuilt: BaseDatabaseWrapper, before_commit: Callable[[], None]) -> Path | None:
    committing, kept = False, None
    try:
        with transaction.atomic():
            # Under the write lock, so that a running server can save nothing that the copy lacks.
            if site.vendor == "sqlite" and _holds_data(site):
                kept = file.keep_copy("restore")
            _replace(site, rebuilt, tables_at(applied_migrations(site)))
            before_commit()
            committing = True
    except BaseException as error:
        refused = isinstance(error, DataError | IntegrityError)
        if committing and not refused and not disk.is_full(error):
            raise UnconfirmedError(first_line(error)) from None
        if kept:  # nothing was replaced, and the room may be needed
            kept.unlink()
        if refused:
            raise RefusedError(f"this database will not take it: {first_line(error)}") from None
        raise
    return kept


def restore(path: Path, *, overwrite: bool, before_commit: Callable[[], None]) -> Path | None:
    """All of it or nothing. Returns where the SQLite data that it replaced is kept."""
    site = connections[DEFAULT_DB_ALIAS]
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, scratch.database(Path(folder, "site")) as rebuilt:
        _rebuild(path, rebuilt)
        if not overwrite and _holds_data(site):
            raise RefusedError("the database already holds data. To replace all of it, add --overwrite")
        call_command("migrate", verbosity=0)
        return _fill(site, rebuilt, before_commit)
