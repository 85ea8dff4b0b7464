"""A SQLite database that stands in for the site's, and is then thrown away."""

import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite

from narosia_site.config import SQLITE


def _end_queries(error: BaseException | None) -> None:
    """An error's frames hold any query that it cut short, which prints a traceback if it outlives its database."""
    while error:
        traceback.clear_frames(error.__traceback__)
        error = error.__context__


@contextmanager
def database(path: Path) -> Iterator[BaseDatabaseWrapper]:
    options = {"init_command": "PRAGMA synchronous=OFF"}
    changes = {"ENGINE": SQLITE, "NAME": path, "CONN_MAX_AGE": None, "OPTIONS": options}
    with closing(SQLite(connections[DEFAULT_DB_ALIAS].settings_dict | changes)) as opened:
        try:
            yield opened
        except BaseException as error:
            _end_queries(error)
            raise


@contextmanager
def as_default(stand_in: BaseDatabaseWrapper) -> Iterator[None]:
    """So that a migration or a query that names no database cannot reach the live one."""
    usual = connections[DEFAULT_DB_ALIAS]
    try:
        connections[DEFAULT_DB_ALIAS] = stand_in
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = usual
