"""A character and its companions as a ZIP of linked HERO Designer files."""

import json
import zlib
from io import BytesIO
from pathlib import PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pydantic import TypeAdapter, ValidationError

from rules.core.fields import MAX_COMPANIONS, MAX_UPLOAD, RefusedError, printable
from rules.formats import hdc
from rules.formats.file import CharacterFile
from rules.formats.linked_files import Further, unlinked

_FURTHER = "more companions.json"
_MOST_FILES = MAX_COMPANIONS + 1
_MOST_UNPACKED = 2 * MAX_UPLOAD


def write(file: CharacterFile) -> bytes:
    files, further = unlinked(file)
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(name, hdc.write(each))
        if further:
            archive.writestr(_FURTHER, json.dumps(further, indent=2))
    return packed.getvalue()


def is_archive(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def is_list_of_companions(name: str) -> bool:
    """Windows writes either kind of slash into a ZIP, so names are read as its paths."""
    return PureWindowsPath(name).name.casefold() == _FURTHER


def further_in(data: bytes) -> Further:
    try:
        return TypeAdapter(dict[str, list[str]]).validate_json(data)
    except ValidationError:
        raise RefusedError(f"“{_FURTHER}” is damaged") from None


def _is_wanted(member: ZipInfo) -> bool:
    """macOS adds a hidden twin of each file."""
    path = PureWindowsPath(member.filename)
    return not path.name.startswith("._") and (path.suffix.lower() == ".hdc" or is_list_of_companions(path.name))


def unpacked(data: bytes) -> list[tuple[str, bytes]]:
    """Each `.hdc` in it, with its name, and the list of further companions if there is one."""
    if len(data) > MAX_UPLOAD:
        raise RefusedError(f"it is larger than {MAX_UPLOAD // 2**20} MB")
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = list(filter(_is_wanted, archive.infolist()))
            _check(members)
            return [(printable(PureWindowsPath(each.filename).name), _read(archive, each)) for each in members]
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError) as error:
        if isinstance(error, RefusedError):
            raise
        raise RefusedError("it is a ZIP archive that is damaged or has a password") from None


def _read(archive: ZipFile, member: ZipInfo) -> bytes:
    """No more than its stated size, which `_check` has seen, is unpacked."""
    with archive.open(member) as opened:
        return opened.read(member.file_size)


def _check(members: list[ZipInfo]) -> None:
    sheets = [each for each in members if not is_list_of_companions(each.filename)]
    if not sheets:
        raise RefusedError("it is a ZIP archive with no .hdc file in it: unpack it, and choose the files in it")
    if len(sheets) > _MOST_FILES or sum(each.file_size for each in members) > _MOST_UNPACKED:
        raise RefusedError(f"a ZIP archive may hold {_MOST_FILES} .hdc files, of {_MOST_UNPACKED // 2**20} MB in all")
    if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in members):
        raise RefusedError("it is a ZIP archive of an unusual kind: unpack it, and choose the files in it")
