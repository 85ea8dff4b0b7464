"""The weapon groups that a character knows how to use, and those that their martial art works with."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.build import bought
from rules.catalogue import adder_entry
from rules.catalogue.effects.actions import WeaponFamiliarityEffect
from rules.catalogue.effects.attacking import WeaponElementEffect
from rules.catalogue.tables import tables
from rules.costs.pricing import Priced
from rules.effects.attacks.attack import Attack
from rules.effects.placed import effects_of

_FREE = "clubs"


@dataclass(frozen=True)
class Familiarities:
    groups: frozenset[str]
    any_bought: bool

    def missing(self, weapon_group: str) -> bool:
        """A weapon of no group is doubted only if the character knows no weapon at all."""
        return weapon_group not in self.groups if weapon_group else not self.any_bought


def _groups_bought(items: Iterable[Priced]) -> frozenset[str]:
    keys = set()
    for item in items:
        for adder in bought(item.ability.adders):
            kind = adder_entry(item.entry.adders, adder.key)
            keys |= {kind.key, *(member.key for member in kind.adders)}
    return _groups_under(keys)


def _groups_picked(items: Iterable[Priced], most_each: int | None = None) -> frozenset[str]:
    picked = {key for item in items for key in item.ability.applies_to.weapon_groups[:most_each]}
    return _groups_under({each.familiarity for each in tables().weapon_groups if each.key in picked})


def _groups_under(familiarities: set[str]) -> frozenset[str]:
    return frozenset(each.key for each in tables().weapon_groups if each.familiarity in familiarities)


def familiarities(items: Iterable[Priced]) -> Familiarities:
    skills = [item for item in items if item.entry.effect(WeaponFamiliarityEffect)]
    return Familiarities(_groups_under({_FREE}) | _groups_bought(skills) | _groups_picked(skills), bool(skills))


@dataclass(frozen=True)
class WeaponElements:
    bought: frozenset[str]  # weapon groups
    free: frozenset[str]  # the same; empty unless the player has picked the weapon that the style is made for
    others: frozenset[str]  # as `WeaponElementEffect.covers`

    def cover(self, attack: Attack) -> bool:
        """Whether martial maneuvers work with it. Where the free weapon is not picked, any may be that one."""
        free = self.free and any(each.key in self.free and each.ranged != attack.hth for each in tables().weapon_groups)
        if attack.hth and "weapons" not in attack.classes:
            return (attack.adds_str or attack.source == "maneuver") and (not free or "bare-hands" in self.others)
        if not free and (not attack.hth or self.others & {"default", "bare-hands"}):
            return True
        if attack.two_handed and attack.hth and "two-handed" in self.others:
            return True
        groups = self.bought | self.free
        return attack.weapon_group in groups if attack.weapon_group else bool(groups)


def weapon_elements(items: Iterable[Priced]) -> WeaponElements:
    elements = [item for item in items if item.entry.effect(WeaponElementEffect)]
    others = frozenset(each.covers for item in elements for each in effects_of(item).all(WeaponElementEffect))
    return WeaponElements(_groups_bought(elements), _groups_picked(elements, most_each=1), others)
