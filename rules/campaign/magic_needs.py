"""What a magic system asks for, as entries. It asks for nothing that can no longer be bought."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.build import Modifier
from rules.campaign.campaign_rules import CampaignRules
from rules.campaign.magic import MagicSystem
from rules.catalogue import Catalogue, Entry
from rules.catalogue.effects.actions import RequiredRollEffect
from rules.core.memo import remembered


@dataclass(frozen=True)
class Named:
    """A modifier that a system requires or forbids, or one option of it."""

    entry: Entry
    option: Entry | None = None

    @property
    def key(self) -> str:
        return f"{self.entry.key}/{self.option.key}" if self.option else self.entry.key

    @property
    def name(self) -> str:
        return f"{self.entry.name} ({self.option.name})" if self.option else self.entry.name

    @property
    def retired(self) -> bool:
        return self.entry.retired or bool(self.option and self.option.retired)

    def is_met_by(self, modifier: Modifier) -> bool:
        return modifier.key == self.entry.key and (self.option is None or modifier.option == self.option.key)


def named_by(keys: Iterable[str], catalogue: Catalogue) -> list[Named]:
    """Those that the catalogue has."""
    found = []
    for key, _, option in (each.partition("/") for each in keys):
        entry = catalogue.modifiers.get(key)
        if entry and (not option or option in entry.options_by_key):
            found.append(Named(entry, entry.options_by_key.get(option)))
    return found


@dataclass(frozen=True)
class Needs:
    skill: Entry | None
    roll: Entry | None  # Requires A Roll, if every spell takes it
    talent: Entry | None
    modifiers: tuple[tuple[Named, ...], ...]  # one of each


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
    groups = (sorted(named_by(each.any_of, catalogue), key=lambda named: named.retired) for each in system.required)
    return Needs(
        skill=skill,
        roll=roll if skill and system.needs_roll else None,
        talent=offered(catalogue.abilities, system.talent),
        modifiers=tuple(tuple(group) for group in groups if group and not group[0].retired),
    )
