"""A backup is gzipped JSON, a value to a line: a heading, then each table's columns, its rows and a null."""

import gzip
import json
import zlib
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.db import connection
from django.utils import timezone

from builder.transfer.backups.tables import Row, Table, applied_migrations, fields_of, rows_of, tables_at
from narosia_site.data_folder import written_whole
from rules.core.fields import RefusedError
from rules.core.progress import with_progress

_OPENING = b'{"narosia_backup": '
_FORMAT = 1
_LONGEST_HEADING = 2**20
DAMAGE = (gzip.BadGzipFile, EOFError, zlib.error)


def as_text(value: object) -> str:
    """What JSON has no type for, in the form that its field reads back."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def heading_of(table: Table) -> dict[str, Any]:
    return {"table": table._meta.db_table, "columns": [field.column for field in fields_of(table)]}


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment's view of every table. Not `atomic`, which on SQLite would keep every writer waiting."""
    if connection.vendor == "sqlite" and connection.in_atomic_block:  # as in a restore, which means them to wait
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            connection.rollback()  # not in SQL, which fails if an error has ended the transaction


def _values(notes: dict[str, str]) -> Iterator[object]:
    if not (migrations := applied_migrations(connection)):
        raise RefusedError("it holds no site")
    yield {"narosia_backup": _FORMAT, "made": timezone.now(), "migrations": migrations, **notes}
    for table in with_progress(tables_at(migrations), "Packing table"):
        yield heading_of(table)
        yield from rows_of(table)
        yield None


def write_into(file: IO[bytes], **notes: str) -> None:
    """`notes` go in the heading."""
    with _snapshot(), gzip.GzipFile("", "wb", 6, file) as packed:
        for value in _values(notes):
            packed.write(json.dumps(value, default=as_text).encode() + b"\n")


def write(path: Path, **notes: str) -> None:
    with written_whole(path) as file:
        write_into(file, **notes)


def keep_copy(reason: str) -> Path:
    """A backup beside the SQLite file, before something is done to it that cannot be undone."""
    folder = Path(connection.settings_dict["NAME"]).parent
    path = folder / f"before-{reason}-{timezone.now():%Y%m%d-%H%M%S-%f}.narosia"
    write(path)
    return path


def rows_from(values: Iterator[Any]) -> Iterator[Row]:
    """Up to the null that ends a table."""
    for row in values:
        if row is None:
            return
        yield row
    raise EOFError


def heading_in(path: Path) -> dict[str, Any]:
    """Empty for anything but a backup that can be read."""
    try:
        with gzip.open(path) as packed:
            line = packed.readline(_LONGEST_HEADING)
        return dict(json.loads(line)) if line.startswith(_OPENING) else {}
    except (*DAMAGE, OSError, ValueError):
        return {}


@contextmanager
def opened(path: Path) -> Iterator[tuple[list[str], Iterator[Any]]]:
    """Its migrations, and the values after its heading. The checksum is verified only when all are read."""
    with path.open("rb") as file, gzip.open(file) as packed:
        if file.peek(2)[:2] != b"\x1f\x8b" or packed.read(len(_OPENING)) != _OPENING:
            raise RefusedError("it is not a Narosia backup")
        heading = json.loads(_OPENING + packed.readline())
        if heading["narosia_backup"] != _FORMAT:
            raise RefusedError("it comes from a later version of Narosia, so upgrade first")
        yield heading["migrations"], map(json.loads, packed)
