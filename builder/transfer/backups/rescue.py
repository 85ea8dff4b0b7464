"""SQLite must write beside a database even to read it, which a full disk or a read-only folder does not allow."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import OperationalError, connection

from builder.transfer.backups import scratch
from builder.transfer.backups.tables import applied_migrations
from rules.core.fields import RefusedError


def _opens() -> bool:
    try:
        applied_migrations(connection)
    except OperationalError:
        return False
    return True


def _files_of(database: Path) -> dict[Path, tuple[int, int]]:
    """With the size and time of each. The latest edits may be only in the `-wal`."""
    files = (database.with_name(database.name + ending) for ending in ("", "-wal", "-journal"))
    return {file: (file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.exists()}


@contextmanager
def readable(spare_folder: Path) -> Iterator[None]:
    """Where the database cannot be opened, a copy of it in `spare_folder` stands in."""
    database = Path(connection.settings_dict["NAME"])
    if connection.vendor == "sqlite" and not database.exists():
        raise RefusedError("it holds no site")
    if connection.vendor != "sqlite" or _opens():
        yield
        return
    with TemporaryDirectory(dir=spare_folder) as folder:
        files = _files_of(database)
        for file in files:
            shutil.copyfile(file, Path(folder, file.name))
        if files != _files_of(database):
            raise RefusedError("it changed while it was being copied, so try again")
        with scratch.database(Path(folder, database.name)) as copy, scratch.as_default(copy):
            yield
