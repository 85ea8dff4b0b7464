import json
import sys
from collections.abc import Iterator
from typing import Any

from django.core.management import CommandParser

from builder.management.file_command import FileCommand, contents
from builder.transfer.files import read_characters
from rules.build import walk
from rules.build.companions import every_companion
from rules.core.fields import RefusedError
from rules.formats.file import CharacterFile, Reading
from rules.formats.stat_block import plain_block
from rules.sheet import Sheet, make_sheet


def _values(sheet: Sheet) -> dict[str, int]:
    """Each is the most that it can be at one moment. A campaign's own Characteristic goes by its name."""
    custom = {row.id for row in sheet.part("characteristics").rows if row.priced.entry.custom}
    own = {row.name.lower(): int(row.value.most) for row in sheet.characteristics if row.id in custom}
    usual = {row.key: int(row.value.most) for row in sheet.characteristics if row.id not in custom}
    protection = sheet.combat.protection
    resistant = {"resistant_pd": protection.pd.resistant, "resistant_ed": protection.ed.resistant}
    return own | usual | (resistant if sheet.has("pd") else {})


def figures(name: str, reading: Reading, sheet: Sheet) -> dict[str, Any]:
    points = sheet.points
    in_file = {ability.id for ability in walk(reading.file.build.abilities)}
    rolls = {row.id: row.roll for row in sheet.rows()} | {row.id: row.roll for row in sheet.characteristics}
    return {
        "file": name,
        "name": sheet.profile.name,
        "kind": sheet.kind.counts_as or sheet.kind.key,
        "values": _values(sheet),
        "warnings": [f"{finding.what}." for finding in sheet.findings],
        "remarks": list(reading.differences),
        "unpriced": [row.id for row in sheet.rows() if row.unpriced],
        "points": {"total": points.spent, **points.by_section, "complications": points.complications},
        "items": {
            row.id: {"active": row.active, "real": row.real, "cost": row.cost, "end": row.end, "roll": rolls[row.id]}
            for row in sheet.rows()
            if row.id in in_file
        },
    }


def _json(name: str, reading: Reading) -> Iterator[str]:
    sheet = make_sheet(reading.file.build, reading.file.rules)
    yield json.dumps(figures(name, reading, sheet))
    builds = {each.id: each.build for each in every_companion(reading.file.build)}
    for _, each in sheet.every_companion():
        yield json.dumps(figures(name, Reading(CharacterFile(build=builds[each.id])), each.sheet))


def _plain(name: str, reading: Reading) -> Iterator[str]:
    sheet = make_sheet(reading.file.build, reading.file.rules)
    yield from (f"== {name}", plain_block(sheet), *reading.notes)
    yield from (f"Not priced: {row.title}: {row.unpriced}" for row in sheet.rows() if row.unpriced)


class Command(FileCommand):
    help = "Prices HERO Designer files (.hdc, .zip), Narosia files (.json) or text (.txt, .md). Needs no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each sheet")

    def handle(self, *args: Any, **options: Any) -> None:
        failed = False
        for name in options["files"]:
            try:
                readings = read_characters(name, contents(name))
            except RefusedError as cause:
                self.refused(name, cause)
                failed = True
                continue
            for reading in readings:
                self.stdout.write("\n".join(_json(name, reading) if options["json"] else _plain(name, reading)))
        if failed:
            sys.exit(1)
