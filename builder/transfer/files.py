"""Character files in and out, for uploads, downloads and the commands alike."""

import re
from dataclasses import replace
from pathlib import PurePath

from builder.pdf import Printed, sheet_pdf
from builder.transfer.portraits import as_portrait
from rules.campaign import CampaignRules
from rules.core.fields import RefusedError, text_of
from rules.formats import hdc, native, write_up
from rules.formats.file import CharacterFile, Reading
from rules.sheet import make_sheet

# Mail and chat programs rename files, so how one starts counts for more than its name.
_XML = re.compile(r"\W*<(\?xml|CHARACTER)")
_JSON = re.compile(r'\W*\{\s*"')


def read_file(name: str, data: bytes, into: CampaignRules | None = None) -> Reading:
    suffix, start = PurePath(name).suffix.lower(), text_of(data)[:200]
    if _XML.match(start):
        return hdc.read(data, into)
    if _JSON.match(start) or suffix == ".json":
        return Reading(native.read(data, into))
    return write_up.read(data, into) if suffix == ".txt" else hdc.read(data, into)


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
