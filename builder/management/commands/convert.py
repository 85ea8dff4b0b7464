import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from builder.files import WRITERS, read_file
from builder.management.file_command import FileCommand, contents
from rules.build import walk
from rules.fields import RefusedError


class Command(FileCommand):
    help = "Converts a .hdc, .json or .txt file to .json, .hdc or .pdf, by extension. Needs no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("source", metavar="IN")
        parser.add_argument("target", metavar="OUT")

    def handle(self, *args: Any, **options: Any) -> None:
        source, target = options["source"], Path(options["target"])
        write = WRITERS.get(target.suffix.lower())
        if write is None:
            self.refused(str(target), f"the name must end in one of {', '.join(WRITERS)}")
            sys.exit(1)
        try:
            file = read_file(source, contents(source)).file
            target.write_bytes(write(file))
        except RefusedError as cause:
            self.refused(source, cause)
            sys.exit(1)
        for ability in walk(file.build.abilities):
            if ability.unpriced:
                self.refused(source, f"item {ability.id} is kept, but not priced: {ability.unpriced}")
