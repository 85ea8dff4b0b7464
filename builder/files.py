"""Character files in and out, for uploads, downloads and the commands alike."""

from dataclasses import replace
from pathlib import PurePath

from builder.pdf import Printed, sheet_pdf
from builder.portraits import as_portrait
from rules.fields import MAX_UPLOAD, RefusedError
from rules.formats import hdc, native, write_up
from rules.formats.file import CharacterFile, Reading
from rules.sheet import make_sheet


def read_file(name: str, data: bytes) -> Reading:
    """`data` need hold only one byte more than the limit."""
    if len(data) > MAX_UPLOAD:
        raise RefusedError(f"it is larger than {MAX_UPLOAD // 2**20} MB")
    if not data:
        raise RefusedError("it is empty")
    suffix = PurePath(name).suffix.lower()
    if suffix == ".json":
        return Reading(native.read(data))
    return write_up.read(data) if suffix == ".txt" else hdc.read(data)


def with_safe_portrait(reading: Reading) -> Reading:
    if not reading.file.portrait:
        return reading
    try:
        return replace(reading, file=replace(reading.file, portrait=as_portrait(reading.file.portrait)))
    except RefusedError as cause:
        return Reading(replace(reading.file, portrait=b""), (*reading.notes, f"The portrait was left out: {cause}."))


def _pdf(file: CharacterFile) -> bytes:
    sheet = make_sheet(file.build, file.rules)
    return sheet_pdf([Printed(sheet, portrait=with_safe_portrait(Reading(file)).file.portrait)])


WRITERS = {".json": native.write, ".hdc": hdc.write, ".pdf": _pdf}
