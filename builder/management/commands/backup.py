import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.db import DatabaseError, connection

from builder.transfer.backups import file, rescue
from narosia_site.records.models import SiteRecord
from rules.core.fields import RefusedError


class Command(BaseCommand):
    help = "Writes the whole site to one file. The server can go on running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        try:
            if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or file.heading_in(path))):
                sys.exit(f"{path}: it exists and is not an earlier backup, so it was left as it is.")
            with rescue.readable(path.resolve().parent):
                file.write(path.resolve())
        except RefusedError as cause:
            sys.exit(f"{path} was not written from {connection.settings_dict['NAME']}: {cause}.")
        except OSError as error:
            sys.exit(f"{path}: {error.strerror or error}")
        with suppress(DatabaseError):  # it may be full, read-only, or not yet upgraded
            SiteRecord.note(SiteRecord.Event.BACKUP_COMMAND)
        self.stdout.write(f"The site is backed up in {path}")
