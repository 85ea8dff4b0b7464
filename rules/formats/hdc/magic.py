"""HERO Designer has no magic systems, so a caster's go into the last note, one to a line."""

import json

from pydantic import TypeAdapter

from rules.build import Build
from rules.build.switching import all_on
from rules.campaign import CampaignRules
from rules.campaign.magic import MagicSystem
from rules.costs.pricing import every, price_build

_MARK = "Magic system: "
_SYSTEM = TypeAdapter(MagicSystem)


def system_lines(build: Build, rules: CampaignRules) -> list[str]:
    """All or none, since which system a spell falls to can depend on the others."""
    if not rules.magic_systems or not any(each.magic for each in every(price_build(all_on(build), rules))):
        return []
    stated = (_SYSTEM.dump_python(each, mode="json", exclude_defaults=True) for each in rules.magic_systems)
    return [_MARK + json.dumps(each, ensure_ascii=False) for each in stated]


def system_in(line: str) -> MagicSystem | None:
    try:
        return _SYSTEM.validate_json(line.removeprefix(_MARK)) if line.startswith(_MARK) else None
    except ValueError:  # a line that someone has edited stays in the notes
        return None
