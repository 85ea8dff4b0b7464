"""Tells a full disk from other faults, since the cure is different."""

import errno
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile

from django.db import DatabaseError, connection, transaction

from narosia_site.logs import first_line

FULL = "the disk is full"
_NO_SPACE = (errno.ENOSPC, errno.EDQUOT)
_POSTGRESQL_DISK_FULL = "53100"
_ROOM_FOR_AN_EDIT = 256 * 1024


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """Rolling back after one error may raise another."""
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _sqlite_code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF  # the higher bits are detail


def _says_full(error: BaseException) -> bool:
    return (
        getattr(error, "errno", None) in _NO_SPACE
        or getattr(error, "sqlstate", None) == _POSTGRESQL_DISK_FULL
        or _sqlite_code(error) == sqlite3.SQLITE_FULL
    )


def has_room() -> bool:
    """Tries a scratch file on the database's disk, as a count of free space would miss a quota.

    Other faults are left to whatever uses the database.
    """
    try:
        if connection.vendor == "sqlite":
            with TemporaryFile(dir=Path(connection.settings_dict["NAME"]).parent) as file:
                file.write(bytes(_ROOM_FOR_AN_EDIT))
        else:
            # Rows that outgrow work_mem go to a file. This needs no privilege, and leaves nothing behind.
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET LOCAL work_mem = '64kB'; SELECT count(*) FROM generate_series(1, 20000)")
    except (OSError, DatabaseError) as error:
        return not _says_full(error.__cause__ or error)
    return True


def is_full(error: BaseException | None) -> bool:
    if any(_says_full(each) for each in _chain(error)):
        return True
    # SQLite gives only these when it has no room for the files beside the database, or meets a quota.
    vague = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
    return any(_sqlite_code(each) in vague for each in _chain(error)) and not has_room()


def cause_of(error: BaseException) -> str:
    """In a few words, for one line."""
    return FULL if is_full(error) else getattr(error, "strerror", None) or first_line(error)
