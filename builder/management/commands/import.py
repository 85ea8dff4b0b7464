import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandParser, call_command

from builder.management.file_command import FileCommand, contents
from builder.models import User
from builder.transfer.importing import Report, import_character
from rules.core.fields import RefusedError


class Command(FileCommand):
    help = "Imports character files into an account."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument("--user", required=True, help="the name of the account that will own them")

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        owner = User.objects.called(options["user"]).first()
        if owner is None:
            self.refused(options["user"], "there is no account of that name")
            sys.exit(1)
        reports = [self._import(owner, name) for name in options["files"]]
        if any(report.refusal for report in reports):
            sys.exit(1)

    def _import(self, owner: User, name: str) -> Report:
        try:
            report = import_character(owner, Path(name).name, contents(name))
        except RefusedError as cause:
            report = Report(name, refusal=str(cause))
        if report.sheet is None:
            self.refused(name, report.refusal)
            return report
        unpriced = (f"Not priced: {row.title}: {row.unpriced}" for row in report.sheet.rows() if row.unpriced)
        summary = f"{name}: {report.character}, {report.sheet.points.spent} points"
        self.stdout.write("\n  ".join([summary, *report.notes, *unpriced]))
        return report
