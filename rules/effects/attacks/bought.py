"""Each attack as bought, before the character's STR, levels and Talents are added to it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypedDict, get_args

from rules.build import Modifier, bought
from rules.catalogue.effects.actions import (
    AttackClass,
    AttackEffect,
    CombatValueEffect,
    DamageEffect,
    DamageKind,
    DefenseKind,
    DiceEffect,
    EndEffect,
    FocusEffect,
    LinkedEffect,
    ManeuverEffect,
    Range,
    WeaponEffect,
)
from rules.catalogue.effects.attacking import FartherEffect, FullPowerEffect, TwoHandedEffect
from rules.catalogue.effects.figures import MegascaleEffect, SenseGroupEffect
from rules.core.fields import MAX_MULTIPLYING_LEVELS
from rules.core.frozen import replace
from rules.core.memo import remembered
from rules.core.rounding import round_cost
from rules.costs.chosen_effects import chosen_effect
from rules.costs.declared import modifier_effects
from rules.costs.modifiers import Valued, advantages_of
from rules.costs.pricing import Priced
from rules.costs.terms import option_or_entry
from rules.effects.attacks.attack import Attack, Effort
from rules.effects.attacks.changes import changed, changes_of
from rules.effects.attacks.damage import POINTS_PER_DC, Damage, points_of, with_more_points
from rules.effects.placed import Placed, effects_of
from rules.effects.powers.on_hit import damage_kinds_of, is_magic, on_hit_of
from rules.wording import title

PHYSICAL_DEFENSES: tuple[DefenseKind, ...] = ("pd", "ed")
_METRES_PER_BASE_POINT = 10
# By a maneuver's kind of damage: its dice before any Damage Classes, and the Active Points in one die.
_MANEUVER_DICE = {
    "normal": (Damage(), 5),
    "killing": (Damage(kind="killing"), 15),
    "nnd": (Damage(defense="special", does_body=False, all_or_nothing=True), 10),
    "flash": (Damage(kind="effect", defense="flash", does_body=False), 5),
}


def attacks_of(everything: Iterable[Placed], strength: Priced | None) -> list[Attack]:
    """The bare Strike comes first. An attack without dice, such as Darkness, is left out unless it is a maneuver.

    What has no STR has a Strike that is never at hand, for the sums that start from one.
    """
    found = [
        Attack(
            id=strength.ability.id if strength else "",
            name=strength.catalogue.kind.strike if strength else "Strike",
            carried=strength is not None,
            source="str",
            damage=Damage(),
            adds_str=True,
            entry=strength.entry.key if strength else "",
            classes=("hth", "physical", "unarmed", "strength", "normal", "harmful"),
        )
    ]
    for place in everything:
        found += attacks_in(place)
    return found


@remembered
def attacks_in(place: Placed) -> tuple[Attack, ...]:
    entry = place.item.entry
    if entry.maneuver:
        return (_maneuver(place, entry.maneuver),)
    effect = entry.effect(AttackEffect)
    if not effect or not effect.damage or entry.kind != "power":
        return ()
    attack = _power(place, effect, effect.damage)
    if not attack.hth or attack.range == "none":
        return (attack,)
    classes = tuple("ranged" if each == "hth" else each for each in attack.classes)
    return attack, replace(attack, name=f"{attack.name}, thrown", classes=classes, thrown=True)


class _Placing(TypedDict):
    id: str
    carried: bool
    entry: str
    holders: tuple[str, ...]


def _placing(place: Placed) -> _Placing:
    item, holders = place.item, tuple(each.ability.id for each in place.above)
    return _Placing(id=item.ability.id, carried=place.carried, entry=item.entry.key, holders=holders)


def _maneuver(place: Placed, maneuver: ManeuverEffect) -> Attack:
    item = place.item
    if item.entry.custom:
        stated = item.ability.amounts
        maneuver = replace(maneuver, ocv=stated.get("ocv", 0), dcv=stated.get("dcv", 0), dc=stated.get("dc", 0))
    named = Attack(**_placing(place), name=title(item), source="maneuver", any_range=item.entry.custom)
    return as_maneuver(named, maneuver, item.ability.flashed_sense)


def as_maneuver(named: Attack, maneuver: ManeuverEffect, flashed_sense: str = "") -> Attack:
    dice, per_die = _MANEUVER_DICE.get(maneuver.damage, (None, POINTS_PER_DC))
    adds_str = maneuver.adds_str and bool(maneuver.damage) and not maneuver.ranged
    classes: list[AttackClass] = ["maneuvers", "physical"]
    classes += ["ranged"] if maneuver.ranged else ["hth", "unarmed"]
    if adds_str:
        classes.append("strength")
    if dice:
        classes.append("harmful")
    if dice and dice.kind != "effect":
        classes.append(dice.kind)
    blinds = maneuver.damage == "flash"
    return replace(
        named,
        source="maneuver",
        ocv=maneuver.ocv,
        dcv=maneuver.dcv,
        range="standard" if maneuver.ranged else "none",
        damage=dice and with_more_points(dice, POINTS_PER_DC * maneuver.dc, per_die),
        dc=maneuver.dc if dice else 0,
        power_name="Flash" if blinds else "",
        blinds=(flashed_sense or "sight",) if blinds else (),
        maneuver=maneuver,
        per_die=Fraction(per_die),
        adds_str=adds_str,
        classes=tuple(classes),
    )


def _damage(item: Priced, attack: AttackEffect, kind: DamageKind) -> Damage:
    effects = effects_of(item)
    defense = attack.defense
    if defense in PHYSICAL_DEFENSES:
        defense = next((each for each in PHYSICAL_DEFENSES if each == item.ability.defense), defense)
    dice = set(effects.all(DiceEffect))
    return Damage(
        dice=max(0, item.ability.levels) + sum(each.dice for each in dice),
        half_die=any(each.half_die for each in dice),
        pips=sum(each.pips for each in dice),
        kind=kind,
        defense=defense,
        does_body=attack.does_body,
    )


def _effort(item: Priced) -> Effort | None:
    if not item.end:
        return None
    changes = [(each, chosen_effect(each.entry, each.modifier, EndEffect)) for each in item.modifiers]
    paid_for = (each for each, change in changes if not change or change.change != "reduced")
    return Effort(
        points=round_cost(item.base * (1 + advantages_of(paid_for))),
        halved=any(change.halved for _, change in changes if change),
        times=max((change.times for _, change in changes if change), default=1),
    )


def farthest_of(item: Priced) -> int:
    effects = effects_of(item)
    if effects.first(MegascaleEffect):
        return 0
    doublings = sum(max(0, each.choice.levels) for each in effects.declared(FartherEffect))
    return max(0, int(_METRES_PER_BASE_POINT * item.base)) << min(doublings, MAX_MULTIPLYING_LEVELS)


def _str_minimum(item: Priced) -> int | None:
    for valued in item.modifiers:
        weapon = valued.entry.effect(WeaponEffect)
        if weapon and weapon.str_minimum:
            return valued.modifier.levels
        if valued.modifier.str_minimum is not None:
            return valued.modifier.str_minimum
    return None


def _sense_groups(flash: Priced) -> tuple[str, ...]:
    """Each group that can be its option can also be an adder, under the same key."""
    chosen = {flash.ability.option, *(adder.key for adder in bought(flash.ability.adders))}
    effects = (each.effect(SenseGroupEffect) for each in flash.entry.options if each.key in chosen)
    return tuple(each.group for each in effects if each) or ("sight",)


def links_of(item: Priced) -> list[Modifier]:
    return [valued.modifier for valued, _ in modifier_effects(item, LinkedEffect)]


def damage_advantages(modifiers: Iterable[Valued]) -> Fraction:
    """The value of the Advantages that count in Damage Classes."""
    return advantages_of(
        each
        for each in modifiers
        if (effect := chosen_effect(each.entry, each.modifier, DamageEffect)) and effect.raises_dc
    )


def _classes(place: Placed, attack: Attack, effect: AttackEffect) -> tuple[AttackClass, ...]:
    classes: list[AttackClass] = [
        "hth" if place.item.entry.range == "none" or attack.range == "none" else "ranged",
        "mental" if attack.uses_omcv else "physical",
    ]
    if attack.source == "weapon" or attack.weapon_group:
        classes.append("weapons")
    if attack.source != "weapon":
        classes.append("powers")
        if attack.adds_str:
            classes.append("strength")
    if is_magic(place):
        classes.append("spells")
    if effect.harms:
        classes.append("harmful")
    if effect.damage and effect.damage != "effect":
        classes.append(effect.damage)
        if not attack.uses_omcv:
            classes.append("wounding")
    return tuple(classes)


def _power(place: Placed, effect: AttackEffect, kind: DamageKind) -> Attack:
    item, whole = place.item, place.whole
    entry, ability, effects = item.entry, item.ability, effects_of(item)
    damage = _damage(item, effect, kind)
    # The standard rate, since a cost set by hand or by a house rule does not change the dice.
    per_die = option_or_entry(entry.standard or entry, ability).per_level or Fraction(POINTS_PER_DC)
    if effect.levels_are_str:
        per_die = Fraction(POINTS_PER_DC)
        damage = with_more_points(replace(damage, dice=0), ability.levels, per_die)
    advantages = damage_advantages(item.modifiers)
    minimum = _str_minimum(item)
    changes = effects.all(DamageEffect)
    values = effects.first(CombatValueEffect)
    adders = [(each.effect, max(0, each.choice.levels)) for each in effects.declared(DiceEffect)]
    equipment = ability.section == "equipment" and effect.does_body
    weapon = bool(effects.first(WeaponEffect)) or minimum is not None or equipment
    focus = effects.first(FocusEffect)
    joins_punch = effect.joins_punch and not (weapon or focus or place.framework)
    whole_id = whole.ability.id if whole else ""
    attack = Attack(
        **_placing(place),
        name=place.name,
        source="weapon" if weapon else "power",
        uses_omcv=values.uses_omcv if values else effect.mental,
        against_dmcv=values.against_dmcv if values else effect.mental,
        range=next((each for each in get_args(Range) if each == entry.range), "none"),
        farthest=farthest_of(item),
        end=item.end,
        power_end=item.end,
        effort=_effort(item),
        two_handed=bool(effects.first(TwoHandedEffect)),
        full_power=weapon or bool(effects.first(FullPowerEffect)),
        linked_to=tuple(key for link in links_of(item) for key in link.applies_to.abilities),
        damage=replace(damage, dice=damage.dice + sum(each.body_dice_per_level * levels for each, levels in adders)),
        dc=round_cost(Fraction(points_of(damage, per_die) * (1 + advantages))) // POINTS_PER_DC,
        power_name="" if effect.defense in PHYSICAL_DEFENSES else entry.name,
        reduced_negation=sum(each.negation_per_level * levels for each, levels in adders),
        blinds=_sense_groups(item) if effect.blinds else (),
        entangles=effect.entangles,
        damage_kinds=damage_kinds_of(place),
        on_hit=on_hit_of(item, effect),
        per_die=per_die,
        advantages=advantages,
        adds_str=effect.adds_str and not any(each.no_str for each in changes),
        str_minimum=minimum,
        fixed_damage=any(each.fixed for each in changes),
        weapon_group=ability.weapon_group,
        whole=whole_id,
        lands_with=whole_id or ("bare hands" if joins_punch else ""),
    )
    attack = changed(attack, changes_of(effects))
    classes = _classes(place, attack, effect)
    return replace(attack, classes=(*classes, "unarmed") if joins_punch else classes)
