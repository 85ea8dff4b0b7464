"""A character to an `.hdc` and back, whole.

The file is written for other programs. It is then read as any other would be, and what that reading lacks goes into a
record in its last note. So nothing that an export changes or leaves out needs code of its own to bring it back.
"""

import re
from dataclasses import replace
from xml.etree.ElementTree import Element

from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import labelled_by_name
from rules.catalogue.fresh import with_every_characteristic
from rules.core import safe_xml
from rules.core.fields import RefusedError
from rules.core.uploads import text_of
from rules.formats.file import CharacterFile, Reading
from rules.formats.hdc.ids import numbers_for, renumbered
from rules.formats.hdc.packing import packed, unpacked
from rules.formats.hdc.profile import within_limits
from rules.formats.hdc.reading import read_character
from rules.formats.hdc.record import record_of, with_record
from rules.formats.hdc.writing import as_bytes, document

_MARK = (
    "Narosia record, to leave as it is. It holds this character's library choices and switched-off abilities for the "
    "Narosia character builder. Other programs do not need it."
)
_RECORD = re.compile(rf"^{re.escape(_MARK)}\s*(.*)", re.MULTILINE)
_LAST_NOTE = "CHARACTER_INFO/NOTES5"


def write(file: CharacterFile) -> bytes:
    build, rules = labelled_by_name(file.build, file.rules)
    own = replace(file, build=with_every_characteristic(build, rules.ruleset), rules=rules)
    numbers = numbers_for(own.build)
    root = document(replace(own, build=renumbered(own.build, numbers)))
    data = as_bytes(root)
    try:
        as_read = read_character(safe_xml.parse(text_of(data))).file
    except RefusedError:  # it is past the limits of an import, so nothing would read a record
        return data
    if not (record := record_of(own, as_read, numbers)):
        return data
    # The note is not turned on for it, so that it is on no printed sheet.
    for note in root.iterfind(_LAST_NOTE):
        note.text = "\n\n".join(filter(None, (note.text, f"{_MARK}\n{packed(record)}")))
    return as_bytes(root)


def read(data: bytes, into: CampaignRules | None = None) -> Reading:
    """`into` is the rules of the campaign that imports it, whose entries it may name."""
    root = safe_xml.parse(text_of(data))
    record = _taken_out(root)
    reading = read_character(root, into)
    if not record:
        return reading
    try:
        return replace(reading, file=with_record(reading.file, unpacked(record), into))
    except RefusedError as cause:
        return _with_unread(reading, record, cause)


def _taken_out(root: Element) -> str:
    note = root.find(_LAST_NOTE)
    if note is None or not note.text or not (found := list(_RECORD.finditer(note.text))):
        return ""
    note.text = note.text[: found[-1].start()] + note.text[found[-1].end() :]
    return found[-1][1]


def _with_unread(reading: Reading, record: str, cause: RefusedError) -> Reading:
    build = reading.file.build
    profile = within_limits(replace(build.profile, notes=(*build.profile.notes, f"Unread record: {record}")))
    note = (
        f"The Narosia record in its last note could not be used: {str(cause).rstrip('.')}. Switched-off abilities, "
        "library choices and whatever else was in it are missing. Its text is kept in the notes."
    )
    return Reading(replace(reading.file, build=replace(build, profile=profile)), (*reading.notes, note))
