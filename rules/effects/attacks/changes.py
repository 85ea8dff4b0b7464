"""What modifiers do to an attack, whether they are its own, naked, or on STR."""

from typing import get_args

from rules.catalogue.effects.actions import (
    AreaEffect,
    AutofireEffect,
    DamageEffect,
    DefenseKind,
    Range,
    RangeEffect,
)
from rules.catalogue.effects.attacking import (
    KnockbackEffect,
    RangeModifier,
    RangeModifierEffect,
    ReducedByRangeEffect,
    ReducedPenetrationEffect,
    SpreadEffect,
)
from rules.core.fields import MAX_MULTIPLYING_LEVELS
from rules.core.frozen import dataclass, replace
from rules.costs.chosen_effects import Effects
from rules.effects.attacks.attack import Area, Attack
from rules.effects.attacks.damage import Damage


@dataclass(frozen=True, kw_only=True)
class Changes:
    """None leaves the attack's own."""

    defense: DefenseKind | None = None
    does_body: bool | None = None
    all_or_nothing: bool = False
    armor_piercing: int = 0
    penetrating: int = 0
    stun_multiplier: int = 0
    reduced_penetration: bool = False
    knockback: int | None = None
    range: Range | None = None
    range_modifier: RangeModifier | None = None
    reduced_by_range: bool = False
    area: Area | None = None
    shots: int = 1


_NO_CHANGES = Changes()


def _area(effects: Effects) -> Area | None:
    area, spreads = next(iter(effects.declared(AreaEffect)), None), effects.all(SpreadEffect)
    if area is None:
        return None
    return Area(
        area.effect.shape,
        area.choice.levels,
        explosion=any(each.explosion for each in spreads),
        accurate=any(each.accurate for each in spreads),
        targeting=next((each.targeting for each in spreads if each.targeting), "everyone"),
    )


def _shots(effects: Effects) -> int:
    declared = effects.declared(AutofireEffect)
    shots = max((each.effect.shots for each in declared), default=1)
    doublings = sum(max(0, each.choice.levels) for each in declared if each.effect.doubles_shots)
    return shots << min(doublings, MAX_MULTIPLYING_LEVELS)


def changes_of(effects: Effects) -> Changes:
    changes = effects.all(DamageEffect)
    # Attack Versus Alternate Defense stands over any other change of defense, and Does BODY over any lack of it.
    defenses = [each.defense for each in changes if each.defense]
    body = [each.does_body for each in changes if each.does_body is not None]
    by_level = [(each.effect, max(1, each.choice.levels)) for each in effects.declared(DamageEffect)]
    knockback = [each.times for each in effects.all(KnockbackEffect)]
    ranges, modifier = [each.range for each in effects.all(RangeEffect)], effects.first(RangeModifierEffect)
    return Changes(
        defense="special" if "special" in defenses else next(iter(defenses), None),
        does_body=any(body) if body else None,
        all_or_nothing=any(each.all_or_nothing for each in changes),
        armor_piercing=sum(each.armor_piercing * levels for each, levels in by_level),
        penetrating=sum(each.penetrating * levels for each, levels in by_level),
        stun_multiplier=sum(each.stun_multiplier * levels for each, levels in by_level),
        reduced_penetration=bool(effects.first(ReducedPenetrationEffect)),
        knockback=0 if 0 in knockback else max(knockback, default=None),
        range=next((each for each in get_args(Range) if each in ranges), None),
        range_modifier=modifier.modifier if modifier else None,
        reduced_by_range=bool(effects.first(ReducedByRangeEffect)),
        area=_area(effects),
        shots=_shots(effects),
    )


def _damage(damage: Damage, changes: Changes) -> Damage:
    return replace(
        damage,
        defense=changes.defense or damage.defense,
        does_body=damage.does_body if changes.does_body is None else changes.does_body,
        all_or_nothing=damage.all_or_nothing or changes.all_or_nothing,
        armor_piercing=damage.armor_piercing + changes.armor_piercing,
        penetrating=damage.penetrating + changes.penetrating,
        stun_multiplier=damage.stun_multiplier + changes.stun_multiplier,
    )


def changed(attack: Attack, changes: Changes) -> Attack:
    reach = changes.range or attack.range
    if changes == _NO_CHANGES and reach != "sight":
        return attack
    return replace(
        attack,
        damage=attack.damage and _damage(attack.damage, changes),
        reduced_penetration=attack.reduced_penetration or changes.reduced_penetration,
        knockback=attack.knockback if changes.knockback is None else changes.knockback,
        range=reach,
        range_modifier=changes.range_modifier or ("none" if reach == "sight" else attack.range_modifier),
        reduced_by_range=attack.reduced_by_range or changes.reduced_by_range,
        area=changes.area or attack.area,
        shots=max(attack.shots, changes.shots),
    )
