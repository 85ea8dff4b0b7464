import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.db import DatabaseError, connection

from builder.management.choosing_a_backup import ask_for_backup
from builder.transfer.backups.restoring import UnconfirmedError, restore
from narosia_site import disk, interrupts
from narosia_site.starting import OLD_DATA_INTACT, database_trouble, is_serving


def _why(error: BaseException) -> str:
    ending = "Nothing was changed." if type(error) is DatabaseError else OLD_DATA_INTACT  # a damaged file is not intact
    if isinstance(error, KeyboardInterrupt):
        cause = "it was interrupted"
    elif isinstance(error, DatabaseError):
        cause = f"the database {connection.settings_dict['NAME']} {database_trouble(error)}"
    else:
        cause = disk.cause_of(error)
    return f"{cause.rstrip('.')}. {ending}"


def _asked_for() -> Path:
    if connection.vendor != "sqlite":
        sys.exit("Name the backup to restore: narosia restore FILE")
    if is_serving():
        sys.exit("Narosia is running. Close its window, or press Ctrl-C there, and try again.")
    with suppress(KeyboardInterrupt, EOFError), interrupts.allowed():
        if path := ask_for_backup():
            return path
    sys.exit("Nothing was restored.")


class Command(BaseCommand):
    help = "Fills the database from a backup, made from SQLite or PostgreSQL by this version or an earlier one."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, nargs="?", help="left out, it lists the backups and asks")
        parser.add_argument("--overwrite", "--force", action="store_true", help="replace all that the database holds")

    def handle(self, *args: Any, **options: Any) -> None:
        path, overwrite = options["file"], options["overwrite"]
        if path is None:
            path, overwrite = _asked_for(), True
            self.stdout.write("Restoring. A large site takes a few minutes.")
        try:
            with interrupts.allowed():
                kept = restore(path, overwrite=overwrite, before_commit=interrupts.last_chance)
        except UnconfirmedError as cause:
            either = "It holds either all of the old data or all of the new"
            sys.exit(f"The database did not confirm the restore of {path}: {cause}. {either}, so restore it again.")
        except (Exception, KeyboardInterrupt) as error:
            if options["traceback"]:
                raise
            sys.exit(f"{path} was not restored: {_why(error)}")
        self.stdout.write(f"The site is restored from {path}")
        if kept:
            self.stdout.write(f"What it replaced is in {kept}")
