"""What a magic system asks for, as entries. It asks for nothing that can no longer be bought."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.campaign.campaign_rules import CampaignRules
from rules.campaign.magic import MagicSystem
from rules.catalogue import Entry
from rules.catalogue.effects.actions import RequiredRollEffect
from rules.core.memo import remembered


@dataclass(frozen=True)
class Needs:
    skill: Entry | None
    roll: Entry | None  # Requires A Roll, if every spell takes it
    talent: Entry | None
    modifiers: tuple[tuple[Entry, ...], ...]  # one of each


def retired_keys(rules: CampaignRules) -> set[str]:
    return {each.key for each in rules.house_entries if each.retired}


@remembered
def needs_of(system: MagicSystem, rules: CampaignRules) -> Needs:
    catalogue, retired = rules.ruleset, retired_keys(rules)

    def offered(entries: Mapping[str, Entry], key: str) -> Entry | None:
        return None if key in retired else entries.get(key)

    skill = offered(catalogue.abilities, system.skill)
    roll = next(each for each in catalogue.modifiers.values() if each.effect(RequiredRollEffect))
    # Whoever has a retired modifier still meets the requirement with it, so it stays, after those on offer.
    groups = (
        sorted((key for key in each.any_of if key in catalogue.modifiers), key=lambda key: key in retired)
        for each in system.required
    )
    return Needs(
        skill=skill,
        roll=roll if skill and system.needs_roll else None,
        talent=offered(catalogue.abilities, system.talent),
        modifiers=tuple(
            tuple(catalogue.modifiers[key] for key in keys) for keys in groups if keys and keys[0] not in retired
        ),
    )
