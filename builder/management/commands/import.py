import sys
from typing import Any

from django.core.management import CommandParser, call_command

from builder.management.file_command import FileCommand, contents
from builder.models import User
from builder.transfer.importing import ImportReport, import_files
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
        files, unread = [], []
        for name in options["files"]:
            try:
                files.append((name, contents(name)))
            except RefusedError as cause:
                unread.append(ImportReport(name, refusal=str(cause)))
        reports = [*unread, *import_files(owner, files)]
        for report in reports:
            self._say(report)
        if any(report.refusal for report in reports):
            sys.exit(1)

    def _say(self, report: ImportReport) -> None:
        sheet = report.sheet
        if sheet is None:
            self.refused(report.filename, report.refusal)
            return
        unpriced = (f"Not priced: {row.title}: {row.unpriced}" for row in sheet.rows() if row.unpriced)
        summary = f"{report.filename}: {report.character}, {sheet.points.spent} points"
        self.stdout.write("\n  ".join([summary, *report.notes, *unpriced]))
