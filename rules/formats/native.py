"""The native file: versioned JSON that holds every choice. `docs/file-formats.md` describes it."""

import json

from pydantic import ValidationError

from rules.checking import check_build, refusal
from rules.fields import RefusedError
from rules.formats.file import FILE, CharacterFile

FORMAT = "narosia-character"
VERSION = 1


def write(file: CharacterFile) -> bytes:
    content = FILE.dump_python(file, mode="json", exclude_defaults=True)
    # The budget is always stated, so that no later default can change what a file means.
    budget = {"total_points": file.rules.total_points, "matching_complications": file.rules.matching_complications}
    document = {"format": FORMAT, "version": VERSION, "rules": budget | content.pop("rules", {}), **content}
    return json.dumps(document, indent=2, ensure_ascii=False).encode() + b"\n"


def read(data: bytes) -> CharacterFile:
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise RefusedError(f"it is damaged or is not JSON ({error})") from None
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise RefusedError(f'it is JSON, but not a Narosia character: it lacks "format": "{FORMAT}"')
    version = document.pop("version", None)
    if version != VERSION:
        raise RefusedError(f"it has format version {version!r:.20}, and this program reads version {VERSION}")
    try:
        file = FILE.validate_json(json.dumps(document))
    except ValidationError as error:
        raise refusal(error) from None
    check_build(file.build)
    return file
