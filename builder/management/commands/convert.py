import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from builder.management.file_command import FileCommand, contents
from builder.transfer.files import TEXTS, WRITERS, read_one_character
from rules.build import walk
from rules.core.fields import MAX_UPLOAD, RefusedError


class Command(FileCommand):
    help = "Converts a .hdc, .zip, .json, .txt or .md file to another or to .pdf, by extension. Needs no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("source", metavar="IN")
        parser.add_argument("target", metavar="OUT")

    def handle(self, *args: Any, **options: Any) -> None:
        source, target = options["source"], Path(options["target"])
        suffix = target.suffix.lower()
        write = WRITERS.get(suffix)
        if write is None:
            self.refused(str(target), f"the name must end in one of {', '.join(WRITERS)}")
            sys.exit(1)
        try:
            reading = read_one_character(source, contents(source))
            if suffix in TEXTS and target.exists() and target.samefile(source):
                raise RefusedError("its own text would be lost, so give the new file another name")
            written = target.write_bytes(write(reading.file))
        except RefusedError as cause:
            self.refused(source, cause)
            sys.exit(1)
        for note in reading.notes:
            self.stdout.write(f"{source}: {note}")
        if written > MAX_UPLOAD and suffix in (".json", ".hdc", ".zip"):
            self.refused(
                str(target), f"it is written, but is larger than the {MAX_UPLOAD // 2**20} MB that can be imported"
            )
        for ability in walk(reading.file.build.abilities):
            if ability.unpriced:
                self.refused(source, f"item {ability.id} is kept, but not priced: {ability.unpriced}")
