"""The backups that `narosia` makes by itself on SQLite: one for each day on which it runs, of which seven are kept."""

import logging
import threading
import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.db import connection
from django.utils import timezone
from filelock import FileLock

from builder.models import User
from builder.transfer.backups import file
from narosia_site import disk

KEPT = 7
THREAD_NAME = "daily backups"
_NAMES = "daily-????-??-??-??????.narosia"
# Short, because the time that a laptop spends asleep does not count.
_SECONDS_BETWEEN_LOOKS = 60
_SECONDS_AFTER_A_FAILURE = 600
_log = logging.getLogger(__name__)


@dataclass(frozen=True, order=True)
class Backup:
    made: datetime
    path: Path


# Why the latest try failed. It is in memory, since the disk may be what failed.
failure = ""


def folder() -> Path:
    database = Path(connection.settings_dict["NAME"])
    return database.with_name(f"{database.stem}-backups").absolute()


def daily_backups() -> list[Backup]:
    """Newest first. Each names itself in its heading, so a file that anyone else made or renamed is not among them."""
    headings = {path: file.heading_in(path) for path in folder().glob(_NAMES)}
    ours = [path for path, heading in headings.items() if heading.get("daily") == path.name]
    return sorted((Backup(datetime.fromisoformat(headings[path]["made"]), path) for path in ours), reverse=True)


def _is_due() -> bool:
    if any(timezone.localdate(each.made) == timezone.localdate() for each in daily_backups()):
        return False
    return User.objects.exists()  # backups of an empty site would push out those of the one that was lost


def _make() -> None:
    folder().mkdir(mode=0o700, exist_ok=True)
    for unfinished in folder().glob(f".{_NAMES}.????????"):  # left by a server that was stopped meanwhile
        unfinished.unlink()
    earlier = daily_backups()
    path = folder() / f"daily-{timezone.localtime():%Y-%m-%d-%H%M%S}.narosia"
    file.write(path, daily=path.name)
    # By count and not by age, so that a laptop that is seldom on keeps as many.
    for old in earlier[KEPT - 1 :]:
        old.path.unlink()


def make_if_due() -> None:
    global failure
    try:
        with FileLock(f"{folder()}.lock", mode=0o600):  # two servers may share a database
            if _is_due():
                _make()
        failure = ""
    except Exception as error:  # whatever it is, the owner must hear of it, and the next try must come
        failure = disk.cause_of(error) or type(error).__name__
        _log.error("The daily backup in %s failed: %s", folder(), failure)


def _run() -> None:
    while True:
        make_if_due()
        connection.close()
        time.sleep(_SECONDS_AFTER_A_FAILURE if failure else _SECONDS_BETWEEN_LOOKS)


def start() -> None:
    if connection.vendor == "sqlite":
        threading.Thread(target=_run, name=THREAD_NAME, daemon=True).start()


def is_running() -> bool:
    return any(thread.name == THREAD_NAME for thread in threading.enumerate())
