"""A campaign's whole set-up: a library file that also holds all the rules."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from rules.campaign import CampaignRules, check_budget
from rules.campaign.extra_characteristics import MAX_EXTRAS
from rules.campaign.house_changes import check_wording
from rules.campaign.magic import MAX_SYSTEMS
from rules.core.fields import RefusedError
from rules.core.uploads import text_of
from rules.library.files import read_json
from rules.library.items import Item

_NOT_A_SET_UP = "Start the campaign without it, and then import it"


class SetUp(NamedTuple):
    rules: CampaignRules
    items: list[Item]


def _check_rules(rules: CampaignRules) -> None:
    """For what the forms would have refused, and the pages count on."""
    check_budget(rules.total_points, rules.matching_complications)
    catalogue = rules.ruleset
    if len(rules.extra_characteristics) > MAX_EXTRAS:
        raise RefusedError(f"a set-up holds at most {MAX_EXTRAS} Extra Characteristics")
    for entry in rules.house_entries:
        check_wording(entry.name)
    if len(rules.magic_systems) > MAX_SYSTEMS:
        raise RefusedError(f"a campaign has at most {MAX_SYSTEMS} magic systems")
    keys = Counter(each.key for each in (*rules.house_entries, *rules.magic_systems))
    if repeated := [key for key, times in keys.items() if times > 1]:
        raise RefusedError(f"two of its house rules have the key “{repeated[0]}”")
    if unknown := rules.maxima.keys() - catalogue.characteristics.keys():
        raise RefusedError(f"it has a maximum for “{min(unknown)}”, which is not a Characteristic")
    if unknown := set(rules.everyman_skills) - catalogue.abilities.keys():
        raise RefusedError(f"its Everyman Skill “{min(unknown)}” is not in the catalogue")


def read_set_up(data: bytes) -> SetUp:
    if text_of(data).startswith("<"):
        raise RefusedError(f"it is XML, such as HERO Designer writes, and not a campaign’s set-up. {_NOT_A_SET_UP}")
    file = read_json(data, None, "campaign set-up")
    if not file.is_set_up:
        raise RefusedError(f"it holds a library and no rules. {_NOT_A_SET_UP} into the library")
    _check_rules(file.rules)
    return SetUp(replace(file.rules, in_campaign=True, npc=False), file.items)
