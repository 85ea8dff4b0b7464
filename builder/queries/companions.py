"""A companion is edited as a Draft of its own, which is taken out of its keeper's and put back."""

from dataclasses import replace

from builder.models import Character, Companion
from builder.storage.rows import Draft
from rules.build import Build, Purse
from rules.build.companions import every_companion, line_to, with_companion
from rules.costs.companions import allowance_in
from rules.effects.equipment.money import starting_silver


def part_of(whole: Draft, character: Character) -> Draft:
    """The Draft of `character`, given that of `character.keeper`. A companion spends from its keeper's purse."""
    if not isinstance(character, Companion):
        return whole
    build = line_to(whole.build, character.ref)[-1].build
    allowance = allowance_in(whole.build, whole.rules, character.ref)
    rules = replace(allowance.rules, starting_silver=starting_silver(whole.build, whole.rules)[0])
    profile = replace(build.profile, purse=whole.build.profile.purse)
    experience = build.experience if allowance.role.earns_experience else 0
    return Draft(replace(build, profile=profile, experience=experience), rules, allowance=allowance, whole=whole)


def with_part(whole: Draft, character: Character, part: Draft, *, was: Draft) -> Draft:
    """The reverse of `part_of`, which gave `was`. Of its rules, only the Matching Complications are its own."""
    if not isinstance(character, Companion):
        return part
    companion = line_to(whole.build, character.ref)[-1]
    if part.rules.matching_complications != was.rules.matching_complications:
        companion = replace(companion, matching_complications=part.rules.matching_complications)
    build = replace(part.build, profile=replace(part.build.profile, purse=Purse()))
    changed = replace(whole, build=with_companion(whole.build, replace(companion, build=build)))
    return changed.with_changes(profile=replace(whole.build.profile, purse=part.build.profile.purse))


def rows_of(keeper: Character, build: Build) -> dict[str, Companion]:
    """By id, the rows of the companions in `build`, which may be a revision's and hold some that have since gone."""
    refs = [each.id for each in every_companion(build)]
    return {row.ref: row for row in keeper.companions.filter(ref__in=refs)} if refs else {}
