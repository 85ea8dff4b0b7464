"""The native file: versioned JSON that holds every choice. `docs/file-formats.md` describes it."""

import json
from dataclasses import replace

from pydantic_core import to_json

from rules.build import Build
from rules.build.companions import throughout
from rules.build.sizes import check_list_items
from rules.campaign import CampaignRules, standard_ruleset
from rules.catalogue.validation import check_count
from rules.core.fields import MAX_UPLOAD
from rules.core.stored import VERSION
from rules.formats.documents import document_of, validated
from rules.formats.file import FILE, CharacterFile
from rules.formats.guessing import with_guesses_in_build, with_marks_checked
from rules.formats.hdc.kinds import kind_kept
from rules.formats.vetting import vetted_file

FORMAT = "narosia-character"


def write(file: CharacterFile) -> bytes:
    content = FILE.unstamped(file)
    # Even the usual budget is stated, for whoever reads the file.
    budget = {"total_points": file.rules.total_points, "matching_complications": file.rules.matching_complications}
    if file.rules.npc:
        del budget["total_points"]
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
    file = vetted_file(validated(FILE, document, version), into)
    catalogue = file.rules.ruleset

    def with_marks(build: Build) -> Build:
        return replace(build, abilities=with_marks_checked(build.abilities, catalogue))

    if version == 1:
        build = replace(file.build, profile=replace(file.build.profile, sheet_kind=kind_kept(file.hdc).key))
        return replace(file, build=throughout(build, lambda each: with_guesses_in_build(each, catalogue)))
    return replace(file, build=throughout(file.build, with_marks))


def _abilities_in(holder: object, name: str) -> int:
    """Counted before validation, so that a huge file is refused quickly."""
    count, pending = 0, [(holder, name)]
    while pending:
        holder, name = pending.pop()
        if isinstance(holder, dict) and isinstance(held := holder.get(name), list):
            count += len(held)
            pending += ((each, "members") for each in held)
    return count
