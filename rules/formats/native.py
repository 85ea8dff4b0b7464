"""The native file: versioned JSON that holds every choice. `docs/file-formats.md` describes it."""

import json
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import to_json

from rules.build import Build, Overlap, Pick
from rules.build.companions import throughout
from rules.build.sizes import check_list_items
from rules.campaign import CampaignRules, standard_ruleset
from rules.catalogue import Catalogue
from rules.catalogue.validation import Ids, check_companions, check_count, refusal
from rules.core.fields import MAX_UPLOAD, RefusedError, text_of
from rules.core.stored import VERSION, Stored
from rules.formats.carrying.used import with_entries_of, without_unused
from rules.formats.file import FILE, CharacterFile, check_file
from rules.formats.guessing import with_guesses_in_build, with_marks_checked
from rules.formats.hdc.kinds import kind_kept
from rules.formats.vetting import vetted

T = TypeVar("T")

FORMAT = "narosia-character"
_TOO_DEEP = "its JSON nests too deep"


def write(file: CharacterFile) -> bytes:
    content = FILE.unstamped(file)
    # The budget is always stated, for whoever reads the file.
    budget = {"total_points": file.rules.total_points, "matching_complications": file.rules.matching_complications}
    document = {"format": FORMAT, "version": VERSION, "rules": budget | content.pop("rules", {}), **content}
    return fitting_an_upload(to_json(document, indent=2) + b"\n")


def fitting_an_upload(data: bytes) -> bytes:
    """The JSON as it is laid out for reading or, if that is too large to import, with no spaces."""
    return data if len(data) <= MAX_UPLOAD else to_json(json.loads(data))


def read(data: bytes, into: CampaignRules | None = None) -> CharacterFile:
    """`into` is the rules of the campaign that imports it, whose entries it may name."""
    version, document = document_of(data, FORMAT, "character")
    check_list_items(document)
    check_count(_abilities_in(document.get("build"), "abilities") - len(standard_ruleset().characteristics))
    file = validated(FILE, document, version)
    lent = with_entries_of(file.rules, into)
    file = replace(file, rules=without_unused(lent, file.build, file.rules))
    catalogue = file.rules.ruleset
    check_companions(file.build)
    file = replace(file, build=throughout(file.build, lambda build: _vetted_build(build, catalogue)))
    check_file(file, catalogue)

    def with_marks(build: Build) -> Build:
        return replace(build, abilities=with_marks_checked(build.abilities, catalogue))

    if version == 1:
        build = replace(file.build, profile=replace(file.build.profile, sheet_kind=kind_kept(file.hdc).key))
        return replace(file, build=throughout(build, lambda each: with_guesses_in_build(each, catalogue)))
    return replace(file, build=throughout(file.build, with_marks))


def _vetted_build(build: Build, catalogue: Catalogue) -> Build:
    picks = tuple(_with_overlaps_vetted(each, catalogue) for each in build.profile.picks)
    abilities = vetted(build.abilities, Ids(catalogue), catalogue)
    return replace(build, profile=replace(build.profile, picks=picks), abilities=abilities)


def _with_overlaps_vetted(pick: Pick, catalogue: Catalogue) -> Pick:
    def safe(overlap: Overlap) -> Overlap:
        return (
            replace(overlap, ability=vetted((overlap.ability,), Ids(catalogue), catalogue)[0])
            if overlap.ability
            else overlap
        )

    return replace(pick, overlaps=tuple(map(safe, pick.overlaps)))


def _abilities_in(holder: object, name: str) -> int:
    """Counted before validation, so that a huge file is refused quickly."""
    count, pending = 0, [(holder, name)]
    while pending:
        holder, name = pending.pop()
        if isinstance(holder, dict) and isinstance(held := holder.get(name), list):
            count += len(held)
            pending += ((each, "members") for each in held)
    return count


def document_of(data: bytes, name: str, what: str) -> tuple[int, dict[str, Any]]:
    """The version of a file of that format, and the rest of its JSON."""
    text = text_of(data)
    try:
        document = json.loads(text)
    except RecursionError:
        raise RefusedError(_TOO_DEEP) from None
    except ValueError as error:
        raise RefusedError(f"it is damaged, is cut short or is not JSON ({error})") from None
    if not isinstance(document, dict) or document.pop("format", None) != name:
        raise RefusedError(f'it is JSON, but not a Narosia {what}: it lacks "format": "{name}"')
    version = document.pop("version", None)
    for known in range(1, VERSION + 1):
        if version in (known, str(known)):
            return known, document
    raise RefusedError(f"it has format version {version!r:.20}, and this program reads up to version {VERSION}")


def validated(kind: Stored[T], document: object, version: int) -> T:
    try:
        if isinstance(document, dict):
            document = kind.upgraded(document, version)
        return kind.adapter.validate_json(json.dumps(document))
    except ValidationError as error:
        raise refusal(error) from None
    except RecursionError:
        raise RefusedError(_TOO_DEEP) from None
