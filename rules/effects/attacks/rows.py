"""Each attack with the character's STR, Combat Values, levels and Talents added to it."""

from dataclasses import replace
from fractions import Fraction

from rules.campaign import CampaignRules
from rules.core.memo import remembered
from rules.core.numbers import plain
from rules.core.rounding import round_cost
from rules.costs.working import Step
from rules.effects.attacks.arsenal import Arsenal, AttackBonuses, odd_strength, shortfall, strength_dc
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import POINTS_PER_DC, dice_text, raised
from rules.effects.characteristics import Values
from rules.effects.scope import Addend, addends_of, sum_text, total_of


def _stats(arsenal: Arsenal, values: Values) -> dict[str, int]:
    ocv = values.own["ocv"] + sum(bonus.amount for bonus in arsenal.general(values, "ocv"))
    return {key: values.second[key] for key in ("str", "omcv", "dcv")} | {"ocv": ocv}


def attack_rows(
    arsenal: Arsenal, values: Values, in_use: dict[str, Values], rules: CampaignRules
) -> tuple[Attack, ...]:
    """`in_use` is from `Values.while_using`."""
    # The rest of the arsenal, which does not change when another attack does.
    shared = replace(arsenal, attacks=[])
    return tuple(
        _row(attack, bonuses, shared, _stats(arsenal, in_use.get(attack.id, values)), rules)
        for attack, bonuses in arsenal.attacks
        if not attack.thrown
    )


@remembered
def _row(
    attack: Attack, bonuses: AttackBonuses, arsenal: Arsenal, stats: dict[str, int], rules: CampaignRules
) -> Attack:
    strength = max(0, stats["str"])
    occasional = [*bonuses.occasional, *(group for group in bonuses.talents if group.assumed)]
    row = replace(
        attack,
        levels=total_of(bonuses.levels),
        ocv_only_levels=total_of(group for group in bonuses.levels if group.ocv_only),
        level_sources=tuple(addends_of(bonuses.levels)),
        occasional_dc=tuple(addends_of([replace(group, assumed=False) for group in occasional])),
        strength=strength,
        str_penalty=shortfall(attack, strength),
        unfamiliar=attack.source == "weapon" and arsenal.familiarities.missing(attack.weapon_group),
    )
    row = _with_combat_values(row, bonuses, stats)
    row = _with_damage(row, bonuses, arsenal)
    return _with_end(row, rules)


def _with_combat_values(attack: Attack, bonuses: AttackBonuses, stats: dict[str, int]) -> Attack:
    if attack.ocv is not None:
        to_hit = attack.values[0]
        ocv = [
            Addend(stats[to_hit.lower()], to_hit),
            Addend(attack.ocv, attack.name),
            Addend(-attack.str_penalty, "STR Minimum"),
            *addends_of(bonuses.accuracy),
        ]
        attack = replace(attack, ocv=sum(each.amount for each in ocv), working=(Step(to_hit, sum_text(ocv)),))
    dcv = [Addend(stats["dcv"], "DCV"), Addend(attack.dcv, attack.name)]
    return replace(attack, dcv=sum(each.amount for each in dcv), working=(*attack.working, Step("DCV", sum_text(dcv))))


def _with_damage(attack: Attack, bonuses: AttackBonuses, arsenal: Arsenal) -> Attack:
    maneuver, strength = attack.maneuver, attack.strength
    bought = [
        *addends_of([group for group in bonuses.talents if not group.assumed]),
        *addends_of(arsenal.extra_dc[maneuver.ranged] if maneuver and maneuver.damage else []),
    ]
    if not attack.damage:
        classes = sum(each.amount for each in bought) + (maneuver.dc if maneuver else 0)
        if maneuver and maneuver.damage == "str":
            return replace(attack, maneuver_str=strength + POINTS_PER_DC * classes)
        return replace(attack, weapon_dc=classes) if maneuver and maneuver.damage == "weapon" else attack

    minimum = f", minimum {attack.str_minimum}" if attack.str_minimum else ""
    added = [Addend(strength_dc(attack, strength), f"STR {strength}{minimum}"), *bought]
    more = sum(each.amount for each in added)
    odd = 0 if attack.damage.kind == "killing" else odd_strength(attack, strength)
    points = Fraction(POINTS_PER_DC * more + odd) / (1 + attack.advantages)
    own = [] if attack.source == "str" else [Addend(attack.dc, dice_text(attack.damage))]
    working = [*attack.working, Step("Damage Classes", sum_text(own + added))]
    if more and attack.advantages:
        working.append(Step("Dice", f"the {more} DC added are divided by 1 + {plain(attack.advantages)} of Advantages"))
    damage = raised(attack.damage, points, attack.per_die)
    return replace(attack, damage=damage, dc=max(0, attack.dc + more), working=tuple(working))


def _strength_used(attack: Attack) -> int:
    if attack.str_minimum is None:
        return attack.strength if attack.adds_str else 0
    return min(attack.strength, attack.str_minimum + POINTS_PER_DC * max(0, strength_dc(attack, attack.strength)))


def _with_end(attack: Attack, rules: CampaignRules) -> Attack:
    if not (used := _strength_used(attack)):
        return attack
    for_str = max(1, round_cost(Fraction(used, rules.str_per_end)))
    step = Step("END", sum_text([Addend(for_str, f"{used} STR"), Addend(attack.end, attack.name)]))
    return replace(attack, end=attack.end + for_str, working=(*attack.working, step))
