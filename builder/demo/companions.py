"""The sample heroes' companions."""

from dataclasses import replace
from typing import Any

from builder.models import Character
from builder.operations.companions import add_companion
from builder.storage.formats import PROFILE
from builder.storage.rows import Draft
from rules.build.edits import new_id
from rules.campaign.fresh_builds import fresh_build
from rules.costs.companions import Purchase
from rules.formats.file import CharacterFile, Reading
from rules.library.creatures import build_of
from rules.library.files import starter_creatures


def give_sheet(owner: Character, ability_id: str, data: dict[str, Any]) -> Character:
    """From a creature of the Bestiary, or else from nothing. `data` is its part of cast.toml."""
    about = PROFILE.load(data["profile"])

    def begin(draft: Draft, purchase: Purchase) -> Reading:
        if "creature" in data:
            build = build_of(next(each for each in starter_creatures() if each.id == data["creature"]), draft.rules)
        else:
            build = fresh_build(about.sheet_kind, draft.rules)
        profile = replace(build.profile, name=about.name, description=about.description)
        lowered = data.get("lowered", {})  # levels taken off by key, to keep it within the campaign's caps
        abilities = tuple(replace(each, levels=each.levels - lowered.get(each.key, 0)) for each in build.abilities)
        return Reading(CharacterFile(build=replace(build, profile=profile, abilities=abilities), rules=draft.rules))

    return add_companion(owner, owner.owner, ability_id, begin, new_id())[0]
