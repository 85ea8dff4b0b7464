"""What an owner has paid for a companion, and the budget that this gives it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.build import Ability, Build, Companion
from rules.build.companions import line_to
from rules.build.switching import all_on, switched_on
from rules.campaign import CampaignRules
from rules.campaign.campaign_rules import with_caps_at, without_characteristic_maxima
from rules.catalogue.effects.companions import (
    CompanionEffect,
    CompanionNumberEffect,
    CompanionVarietyEffect,
    Role,
)
from rules.catalogue.fresh import new_adder
from rules.catalogue.sheet_kinds import SheetKind
from rules.core.fields import MAX_LEVELS, RefusedError
from rules.core.memo import remembered
from rules.core.rounding import doublings
from rules.costs.base import POINTS_PER_COST
from rules.costs.declared import adder_effects, modifier_effects
from rules.costs.pricing import Priced, every, price_build


@dataclass(frozen=True)
class Purchase:
    """An ability that pays for companions."""

    item: Priced
    role: Role

    def _has_amount(self, key: str) -> bool:
        return any(amount.key == key for amount in self.item.entry.amounts)

    @property
    def points(self) -> int:
        """Those that each is built on."""
        ability = self.item.ability
        return max(0, ability.amounts.get("points", 0) if self._has_amount("points") else ability.levels)

    @property
    def number(self) -> int:
        if self._has_amount("number"):
            return max(1, self.item.ability.amounts.get("number", 1))
        levels = sum(adder.levels for _, adder, _ in adder_effects(self.item, CompanionNumberEffect))
        return 1 << max(0, levels)

    @property
    def most_sheets(self) -> int | None:
        """None if there may be any number. A doubling that is paid for may be used in full."""
        if not self.role.one_kind:
            return 1 << doublings(self.number)
        return None if any(each.any_kind for _, each in modifier_effects(self.item, CompanionVarietyEffect)) else 1

    @property
    def respent(self) -> Fraction:
        shares = (each.respent for _, each in modifier_effects(self.item, CompanionVarietyEffect))
        return max(shares, default=Fraction(0))

    def can_pay_for(self, kind: SheetKind) -> bool:
        return (kind.paid_as == "property") == self.role.is_property

    def with_points(self, points: int) -> Ability:
        ability = self.item.ability
        if self._has_amount("points"):
            return replace(ability, amounts=ability.amounts | {"points": points})
        return replace(ability, levels=points)

    def with_number(self, number: int) -> Ability:
        ability = self.item.ability
        if self._has_amount("number"):
            return replace(ability, amounts=ability.amounts | {"number": number})
        entry = next(each for each in self.item.entry.adders if each.effect(CompanionNumberEffect))
        others = (adder for adder in ability.adders if adder.key != entry.key)
        return replace(ability, adders=(*others, replace(new_adder(entry), levels=doublings(number))))


def purchase_of(item: Priced) -> Purchase | None:
    effect = item.entry.effect(CompanionEffect)
    return Purchase(item, effect.role) if effect else None


def purchases(priced: Iterable[Priced]) -> Iterator[Purchase]:
    return filter(None, map(purchase_of, every(priced)))


def purchase_for(ability_id: str, priced: Iterable[Priced]) -> Purchase:
    for each in purchases(priced):
        if each.item.ability.id == ability_id:
            return each
    raise RefusedError("The ability that would pay for it is no longer there. It may have been removed in another tab.")


def purchase_in(build: Build, rules: CampaignRules, ability_id: str) -> Purchase:
    """Even if it is switched off."""
    return purchase_for(ability_id, price_build(all_on(build), rules))


@dataclass(frozen=True)
class Allowance:
    """What a companion is built under."""

    role: Role
    rules: CampaignRules  # its owner's, with its own budget
    working: str  # of its Total Points


def total_points_of(owner: Build, rules: CampaignRules) -> int:
    return rules.total_points + owner.experience


def staff_deduction(build: Build, rules: CampaignRules) -> tuple[int, str]:
    """What a vehicle's or a base's own Followers and vehicles take from its budget, beyond their cost, and why."""
    held = purchases(price_build(switched_on(build), rules))
    # Its own sheet counts their cost once, and the owner's division by 5 must give that same cost.
    cost = sum(each.item.cost for each in held if each.role.earns_experience)
    return cost * (POINTS_PER_COST - 1), "so that its Followers and vehicles are divided by 5 only once"


def _deduction(companion: Companion, purchase: Purchase, owner: Build, rules: CampaignRules) -> tuple[int, str]:
    item, role = purchase.item, purchase.role
    if role.is_a_copy and purchase.points >= total_points_of(owner, rules) - item.cost:
        return item.cost, f"for the {item.entry.name} that it shares"
    if role.is_property:
        return staff_deduction(companion.build, rules)
    return 0, ""


@remembered
def owned_rules(rules: CampaignRules, experience: int, is_a_copy: bool) -> CampaignRules:
    """The caps are those that the owner has today. Only a Duplicate has Characteristic Maxima."""
    rules = with_caps_at(rules, experience)
    return rules if is_a_copy else without_characteristic_maxima(rules)


def allowance_of(companion: Companion, purchase: Purchase, owner: Build, rules: CampaignRules) -> Allowance:
    """`owner` and `rules` are those of whoever made the purchase."""
    role = purchase.role
    less, why = _deduction(companion, purchase, owner, rules)
    total = min(MAX_LEVELS, max(0, purchase.points - less))
    matching = rules.matching_complications if role.is_a_copy else companion.matching_complications
    own = replace(
        owned_rules(rules, owner.experience, role.is_a_copy),
        total_points=total,
        matching_complications=min(total, matching),
    )
    working = f"{purchase.points} points" + (f" - {less} {why} = {total}" if less else "")
    return Allowance(role, own, working)


def allowance_in(build: Build, rules: CampaignRules, companion_id: str) -> Allowance:
    """Of a companion at any depth, even one whose ability is switched off."""
    for companion in line_to(build, companion_id):
        purchase = purchase_in(build, rules, companion.ability)
        allowance = allowance_of(companion, purchase, build, rules)
        build, rules = companion.build, allowance.rules
    return allowance
