"""What must be in place before the site runs, and one line to say why if it cannot be."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection
from django.urls import reverse
from filelock import FileLock, Timeout

from narosia_site import data_folder, disk
from narosia_site.config import read_config
from narosia_site.logs import first_line
from narosia_site.memory import manage_memory

OLD_DATA_INTACT = "The old data is intact."
THREADS = 8  # of each server process. Heavy work waits in some of them: see builder/views/heavy.py
_SHORTEST_SECRET = 50
_LOCK_KEY = int.from_bytes(b"narosia")


def database_trouble(error: DatabaseError) -> str:
    """The rest of a sentence that names the database."""
    if connection.vendor == "sqlite" and type(error) is DatabaseError:  # Django has no narrower class for damage
        return "is damaged. Move its folder aside, and then restore a backup, such as one from that folder"
    return f"cannot be used: {disk.cause_of(error)}"


@contextmanager
def one_line_errors(ending: str = "") -> Iterator[None]:
    def stop(cause: str) -> NoReturn:
        sys.exit(f"{cause.rstrip('.')}. {ending}" if ending else cause)

    try:
        yield
    except ImproperlyConfigured as error:
        stop(first_line(error))
    except DatabaseError as error:
        stop(f"The database {connection.settings_dict['NAME']} {database_trouble(error)}")
    except OSError as error:
        stop(f"{error.filename or 'narosia'}: {error.strerror or error}")
    except KeyboardInterrupt:
        sys.exit(130)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Servers that start together on one database take turns at setting it up."""
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.lock", mode=0o600):
            yield
        return
    connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_LOCK_KEY])
    try:
        yield
    finally:
        connection.cursor().execute("SELECT pg_advisory_unlock(%s)", [_LOCK_KEY])


def serving_lock() -> FileLock:
    """What `narosia` holds while it serves an SQLite file."""
    return FileLock(f"{connection.settings_dict['NAME']}.serving.lock", mode=0o600, blocking=False)


def is_serving() -> bool:
    try:
        with serving_lock():
            return False
    except Timeout:
        return True


def _shared_secret() -> str:
    """Kept in the database, which is the one thing that every server of a site has in common."""
    with one_at_a_time(), connection.cursor() as cursor:
        cursor.execute("CREATE TABLE IF NOT EXISTS narosia_secret (secret text NOT NULL)")
        cursor.execute("SELECT secret FROM narosia_secret")
        if not (row := cursor.fetchone()):
            cursor.execute("INSERT INTO narosia_secret VALUES (%s)", row := [data_folder.new_secret()])
            print("NAROSIA_SECRET_KEY is not set, so a secret was made and kept in the database.", file=sys.stderr)
    connection.close()
    return str(row[0])


def prepare(*, needs_secret: bool = True) -> None:
    config = read_config()
    if 0 < len(config.NAROSIA_SECRET_KEY) < _SHORTEST_SECRET:
        raise ImproperlyConfigured(f"NAROSIA_SECRET_KEY must be at least {_SHORTEST_SECRET} random characters.")
    if not config.DATABASE_URL:
        data_folder.prepare()
    elif connection.vendor == "sqlite":
        data_folder.keep_private(Path(connection.settings_dict["NAME"]))
    django.setup()
    if needs_secret and not data_folder.secret():
        settings.SECRET_KEY = _shared_secret()


def settle_in() -> None:
    """For a server, once Django is set up."""
    reverse("home")  # imports every view
    manage_memory()
