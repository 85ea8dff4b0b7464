"""The weapon groups that a character knows how to use."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.build import bought
from rules.catalogue import adder_entry
from rules.catalogue.effects.actions import WeaponFamiliarityEffect
from rules.catalogue.tables import tables
from rules.costs.pricing import Priced

_FREE = "clubs"


@dataclass(frozen=True)
class Familiarities:
    groups: frozenset[str]
    any_bought: bool

    def missing(self, weapon_group: str) -> bool:
        """A weapon of no group is doubted only if the character knows no weapon at all."""
        return weapon_group not in self.groups if weapon_group else not self.any_bought


def familiarities(items: Iterable[Priced]) -> Familiarities:
    skills = [item for item in items if item.entry.effect(WeaponFamiliarityEffect)]
    groups, known = tables().weapon_groups, {_FREE}
    for item in skills:
        for adder in bought(item.ability.adders):
            kind = adder_entry(item.entry.adders, adder.key)
            known |= {kind.key, *(member.key for member in kind.adders)}
        known |= {each.familiarity for each in groups if each.key in item.ability.applies_to.weapon_groups}
    return Familiarities(frozenset(each.key for each in groups if each.familiarity in known), bool(skills))
