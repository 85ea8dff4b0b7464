import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from builder.transfer.backups.restoring import restore
from rules.core.fields import RefusedError


class Command(BaseCommand):
    help = "Fills the database from a backup, made from SQLite or PostgreSQL by this version or an earlier one."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", "--force", action="store_true", help="replace all that the database holds")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        try:
            kept = restore(path, overwrite=options["overwrite"])
        except RefusedError as cause:
            sys.exit(f"{path} was not restored: {cause}.")
        self.stdout.write(f"The site is restored from {path}")
        if kept:
            self.stdout.write(f"What it replaced is in {kept}")
