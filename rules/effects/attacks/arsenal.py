"""A character's attacks, and the levels, Talents and other bonuses that apply to each."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.build import Modifier
from rules.catalogue.effects.actions import (
    AddedDcEffect,
    AttackBonus,
    CombatLevelsEffect,
    ExtraDcEffect,
    LinkedEffect,
    NakedAdvantageEffect,
)
from rules.core.memo import remembered
from rules.core.rounding import increments, round_cost
from rules.costs.pricing import Priced
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.bought import attacks_of, damage_advantages
from rules.effects.attacks.damage import POINTS_PER_DC
from rules.effects.attacks.targets import AttackTargets
from rules.effects.attacks.weapons import Familiarities, familiarities
from rules.effects.characteristics import Bonus, Values
from rules.effects.placed import Placed, effects_of
from rules.effects.scope import Addend, Coverage, Group, Indexes, total_of
from rules.wording import title


@dataclass(frozen=True)
class AttackBonuses:
    """All that applies to one attack."""

    levels: list[Group]
    talents: list[Group]  # in Damage Classes
    occasional: list[Group]  # the same, from Talents that work only in certain circumstances
    accuracy: list[Group]  # OCV built into the weapon
    # The rest count only toward the cap.
    linked: list[Group]  # in Damage Classes
    advantage_points: list[Group]  # the most Active Points that Advantages on STR and naked ones add
    advantage_percent: list[Group]  # the value of those Advantages


@dataclass(frozen=True)
class Arsenal:
    attacks: list[tuple[Attack, AttackBonuses]]  # as bought
    extra_dc: dict[bool, list[Group]]  # for maneuvers, by whether they are ranged
    built_in: frozenset[str]  # the ids of OCV bonuses that serve one weapon only
    idle_mental_levels: list[Addend]  # with no mental attack to serve, they still raise DMCV
    familiarities: Familiarities

    def general(self, values: Values, key: str) -> list[Bonus]:
        """The bonuses to a Characteristic that serve every attack."""
        return [bonus for bonus in values.stacked(key) if bonus.source.id not in self.built_in]


def added_dc(item: Priced) -> int:
    """The Damage Classes that a Talent adds."""
    ability, effect = item.ability, effects_of(item).first(AddedDcEffect)
    if not effect:
        return 0
    if effect.per_level:
        return effect.per_level * ability.levels
    return ability.amounts.get("dc", 0) or ability.added_dc


def strength_dc(attack: Attack, strength: int) -> int:
    """The Damage Classes that STR adds, or that too little of it takes away."""
    spare = max(0, strength) - (attack.str_minimum or 0)
    if spare < 0:
        return 0 if attack.fixed_damage else -shortfall(attack, strength)
    return spare // POINTS_PER_DC if attack.adds_str else 0


def odd_strength(attack: Attack, strength: int) -> int:
    """Without a STR Minimum, the points short of a whole Damage Class may still make half a die."""
    return max(0, strength) % POINTS_PER_DC if attack.adds_str and attack.str_minimum is None else 0


def shortfall(attack: Attack, strength: int) -> int:
    """The OCV lost to a STR Minimum."""
    return max(0, increments((attack.str_minimum or 0) - max(0, strength), POINTS_PER_DC))


def advantage_dc(attack: Attack, bonuses: AttackBonuses, strength: int) -> int:
    """The Damage Classes from Advantages bought apart from the attack, which cover no more than it has."""
    odd = odd_strength(attack, strength)
    points = Fraction(POINTS_PER_DC * attack.dc) / (1 + attack.advantages)
    points += POINTS_PER_DC * strength_dc(attack, strength) + odd
    most = max(0, round_cost(points * total_of(bonuses.advantage_percent) / 100))
    return (odd + min(most, total_of(bonuses.advantage_points))) // POINTS_PER_DC


def _advantages_apart(targets: AttackTargets, strength: Placed, others: list[Placed]) -> tuple[Coverage, Coverage]:
    """Advantages on STR and naked ones: the Active Points that they add, and their value in hundredths."""
    points, percent = Coverage(), Coverage()
    own = strength.item.entry.start + strength.item.ability.levels
    for place in (strength, *others):
        item, ability = place.item, place.item.ability
        if item.entry is strength.item.entry:
            covered = (own if place is strength else own + ability.levels) if ability.covers_base else ability.levels
            value, attacks, assumed = damage_advantages(item.modifiers), targets.of_classes("strength"), False
        elif item.entry.effect(NakedAdvantageEffect):
            bare = (each for each in item.modifiers if not each.inherited and not each.modifier.private)
            covered, value = ability.levels, damage_advantages(bare)
            attacks, assumed = targets.partners(place, ability.applies_to)
        else:
            continue
        if value and covered > 0:
            points.add(Addend(round_cost(covered * value), title(item), ability.id), attacks, assumed=assumed)
            percent.add(Addend(int(100 * value), ""), attacks)
    return points, percent


def _link(item: Priced) -> Modifier | None:
    return next((each.modifier for each in item.modifiers if each.entry.effect(LinkedEffect)), None)


def _linked(targets: AttackTargets, attacks: Sequence[Attack], others: list[Placed]) -> Coverage:
    """A Linked attack lands with its partner. Of a framework's slots, only the strongest is counted."""
    links = {place.item.ability.id: (place, link) for place in others if (link := _link(place.item))}
    counted = (each for each in attacks if each.harms and each.id in links and not each.thrown)
    strongest: dict[tuple[str, Indexes, bool], Attack] = {}
    for attack in sorted(counted, key=lambda each: each.dc):
        place, link = links[attack.id]
        partners, assumed = targets.partners(place, link.applies_to)
        partners = partners - targets.of_ability(attack.id) - targets.by_blow[attack.blow]
        strongest[(place.framework or place.item).ability.id, partners, assumed] = attack
    linked = Coverage()
    for (_, partners, assumed), attack in strongest.items():
        linked.add(Addend(attack.dc, f"{attack.name}, Linked", attack.id), partners, assumed=assumed)
    return linked


def arsenal_of(everything: Sequence[Placed]) -> Arsenal:
    own = (each for each in everything if each.item.ability.section == "characteristics")
    strength = next(each for each in own if each.item.entry.is_attack and not each.above)
    # STR is the only Characteristic passed on, so that the answer is remembered through a change to another.
    return _arsenal(strength, [each for each in everything if each.item.ability.section != "characteristics"])


@remembered
def _arsenal(strength: Placed, others: list[Placed]) -> Arsenal:
    attacks = attacks_of(others, strength.item)
    targets = AttackTargets(attacks)
    levels, talents, occasional, accuracy, extra = (Coverage() for _ in range(5))

    def cover(coverage: Coverage, place: Placed, bonus: AttackBonus, amount: int, *, ocv_only: bool = False) -> None:
        addend = Addend(amount, title(place.item), place.item.ability.id)
        named, assumed = targets.covered(place, bonus)
        coverage.add(addend, named, ocv_only=ocv_only)
        coverage.add(addend, assumed, assumed=True, ocv_only=ocv_only)

    built_in, idle, mental = set(), [], targets.of_classes("mental")
    for place in others:
        item, ability, effects = place.item, place.item.ability, effects_of(place.item)
        if level := effects.first(CombatLevelsEffect):
            cover(levels, place, level, ability.levels, ocv_only=level.ocv_only)
            if level.raises_dmcv and not mental:
                idle.append(Addend(ability.levels, title(item), ability.id))
        elif talent := effects.first(AddedDcEffect):
            cover(occasional if talent.occasional else talents, place, talent, added_dc(item))
        elif classes := effects.first(ExtraDcEffect):
            extra.add(Addend(ability.levels, title(item), ability.id), frozenset([classes.ranged]))
        elif ability.key == "ocv" and (weapon := targets.siblings(place) - mental):
            built_in.add(ability.id)
            accuracy.add(Addend(ability.levels, "the weapon's own OCV", ability.id), weapon)
    apart = _linked(targets, attacks, others), *_advantages_apart(targets, strength, others)
    covering = (coverage.by_target(len(attacks)) for coverage in (levels, talents, occasional, accuracy, *apart))
    return Arsenal(
        attacks=[(attack, AttackBonuses(*groups)) for attack, *groups in zip(attacks, *covering, strict=True)],
        extra_dc=dict(zip((False, True), extra.by_target(2), strict=True)),
        built_in=frozenset(built_in),
        idle_mental_levels=idle,
        familiarities=familiarities(place.item for place in others),
    )
