"""Character files in and out, for uploads, downloads and the commands alike."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from builder.pdf import Printed, sheet_pdf
from builder.transfer import archives
from builder.transfer.portraits import as_portrait
from rules.build.companions import every_companion
from rules.campaign import CampaignRules
from rules.core.fields import RefusedError
from rules.core.progress import with_progress
from rules.core.uploads import text_of
from rules.formats import hdc, native, write_up
from rules.formats.file import CharacterFile, Reading
from rules.formats.linked_files import Further, linked
from rules.formats.stat_block import markdown_block, plain_block
from rules.sheet import Sheet, make_sheet

# Mail and chat programs rename files, so how one starts counts for more than its name.
_XML = re.compile(r"\W*<(\?xml|CHARACTER)")
_JSON = re.compile(r'\W*\{\s*"')
TEXTS = (".txt", ".md")

NamedFile = tuple[str, bytes]
Preparing = Callable[[str, Reading], Reading]


@dataclass(frozen=True)
class Brought:
    """One character from among the files that came together, or one file that was refused."""

    filename: str
    reading: Reading | None = None
    refusal: str = ""


def _read_each(name: str, data: bytes, into: CampaignRules | None) -> list[Reading]:
    """A text may hold several stat blocks."""
    suffix, start = PurePath(name).suffix.lower(), text_of(data)[:200]
    if _XML.match(start):
        return [hdc.read(data, into)]
    if _JSON.match(start) or suffix == ".json":
        return [Reading(native.read(data, into))]
    return write_up.read(data, into) if suffix in TEXTS else [hdc.read(data, into)]


def _as_read(name: str, reading: Reading) -> Reading:
    return reading


def _linked(files: Iterable[NamedFile], into: CampaignRules | None, prepare: Preparing) -> Iterator[Brought]:
    read: list[Brought] = []
    further: Further = {}
    for name, data in files:
        try:
            if archives.is_list_of_companions(name):
                further = archives.further_in(data)
            else:
                read += [Brought(name, prepare(name, each)) for each in _read_each(name, data, into)]
        except RefusedError as cause:
            read.append(Brought(name, refusal=str(cause).rstrip(".")))
    wholes = linked({at: (each.filename, each.reading) for at, each in enumerate(read) if each.reading}, further, into)
    for at, each in enumerate(read):
        if each.refusal or at in wholes:
            yield replace(each, reading=wholes.get(at))


def read_together(
    files: Sequence[NamedFile], into: CampaignRules | None = None, prepare: Preparing = _as_read
) -> Iterator[Brought]:
    """Each character, with the companions that came beside it or in its ZIP, and each file that was refused.

    `prepare` is applied to every sheet before companions are attached.
    """
    plain = [each for each in files if not archives.is_archive(each[1])]
    yield from _linked(with_progress(plain, "Reading file"), into, prepare)
    for name, data in with_progress([each for each in files if archives.is_archive(each[1])], "Reading ZIP"):
        try:
            yield from _linked(archives.unpacked(data), into, prepare)
        except RefusedError as cause:
            yield Brought(name, refusal=str(cause))


def read_characters(name: str, data: bytes, into: CampaignRules | None = None) -> list[Reading]:
    """All those in one text, ZIP or other file. It is refused whole if any of them is."""
    if not archives.is_archive(data):
        return _read_each(name, data, into)
    readings = []
    for each in _linked(archives.unpacked(data), into, _as_read):
        if each.reading is None:
            raise RefusedError(f"{each.filename}: {each.refusal}")
        readings.append(each.reading)
    return readings


def read_one_character(name: str, data: bytes, into: CampaignRules | None = None) -> Reading:
    readings = read_characters(name, data, into)
    if len(readings) > 1:
        raise RefusedError(f"it holds {len(readings)} characters, and only one is wanted here")
    return readings[0]


def with_safe_portraits(reading: Reading, *, as_companion: bool = False) -> Reading:
    notes = list(reading.notes)

    def safe(picture: bytes, *, small: bool) -> bytes:
        try:
            return as_portrait(picture, small=small) if picture else b""
        except RefusedError as cause:
            notes.append(f"The portrait was left out: {cause}.")
            return b""

    file = reading.file
    there = {each.id for each in every_companion(file.build)}
    extras = {
        key: replace(each, portrait=safe(each.portrait, small=True))
        for key, each in file.companion_extras.items()
        if key in there
    }
    file = replace(file, portrait=safe(file.portrait, small=as_companion), companion_extras=extras)
    return replace(reading, file=file, notes=tuple(notes))


def _pdf(file: CharacterFile) -> bytes:
    file = with_safe_portraits(Reading(file)).file
    theirs = {key: each.portrait for key, each in file.companion_extras.items()}
    return sheet_pdf([Printed(make_sheet(file.build, file.rules), portrait=file.portrait, companion_portraits=theirs)])


def _hdc(file: CharacterFile) -> bytes:
    if file.build.companions:
        raise RefusedError("it has companions, and an .hdc holds one sheet: end the name in .zip")
    return hdc.write(file)


def _sheets(file: CharacterFile) -> list[Sheet]:
    sheet = make_sheet(file.build, file.rules)
    return [sheet, *(each.sheet for _, each in sheet.every_companion())]


def _text(file: CharacterFile) -> bytes:
    return "\n".join(map(plain_block, _sheets(file))).encode()


def _markdown(file: CharacterFile) -> bytes:
    return "\n".join(map(markdown_block, _sheets(file))).encode()


WRITERS = {".json": native.write, ".hdc": _hdc, ".zip": archives.write, ".pdf": _pdf, ".txt": _text, ".md": _markdown}
