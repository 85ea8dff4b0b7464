"""The sums of one attack, each with its working. Nothing here checks that the choice is allowed."""

from fractions import Fraction
from typing import Any

from rules.core.frozen import replace
from rules.core.numbers import plain
from rules.core.rounding import round_cost
from rules.costs.working import Step
from rules.effects.attacks.addends import (
    advantage_points,
    dc_addends,
    dcv_addends,
    ocv_addends,
    odd_dc,
    shortfall,
    strength_points,
    talent_groups,
)
from rules.effects.attacks.attack import Attack, Stance
from rules.effects.attacks.damage import LEVELS_PER_DC, POINTS_PER_DC, dice_text, points_of, with_more_points
from rules.effects.attacks.maneuvers import BRACE, MULTIPLE_ATTACK, SET, standard
from rules.effects.attacks.placed_shots import aims
from rules.effects.attacks.plan import Plan, named
from rules.effects.attacks.reach import range_modifier, range_penalty, spray_penalty
from rules.effects.scope import Addend, addends_of, amount_of, sum_text, total_of

Figures = dict[str, Any]  # fields of an Attack


def _range(plan: Plan, working: list[Step]) -> Addend:
    choice, maneuver = plan.choice, plan.move.maneuver
    if not (penalty := range_penalty(plan.move.attack, choice.metres)):
        return Addend(0, "range")
    offsets = [
        *(each for each in named(plan.move.bonuses.range_levels) if each.ability in choice.range_levels),
        plan.move.from_maneuver(maneuver.range_bonus if maneuver else 0),
        Addend(standard(BRACE).effect.range_bonus if choice.brace else 0, standard(BRACE).name),
    ]
    halved = ", halved" if plan.move.attack.range_modifier == "half" else ""
    addends = [Addend(-penalty, f"{choice.metres}m{halved}"), *offsets]
    left = amount_of(addends)
    working.append(Step("Range", sum_text(addends) + (", so 0" if left > 0 else "")))
    return Addend(min(0, left), "range")


def _placed_shot(plan: Plan, working: list[Step]) -> Addend:
    """Levels that are set against range do nothing here."""
    choice = plan.choice
    if not (aim := aims().get(choice.aim)):
        return Addend(0, "")
    free = set(choice.aim_levels) - set(choice.range_levels if range_penalty(plan.move.attack, choice.metres) else ())
    addends = [
        Addend(aim.ocv, aim.name),
        *(each for each in named(plan.move.bonuses.range_levels) if each.ability in free),
    ]
    left = amount_of(addends)
    if len(addends) > 1:
        working.append(Step("Placed shot", sum_text(addends) + (", so 0" if left > 0 else "")))
    return Addend(min(0, left), aim.name)


def _ocv(plan: Plan, working: list[Step]) -> int | None:
    move, choice, maneuver = plan.move, plan.choice, plan.move.maneuver
    if maneuver and maneuver.ocv is None:
        return None
    name, multiple = move.attack.values[0], standard(MULTIPLE_ATTACK)
    addends = [
        Addend(plan.attacker.omcv if move.attack.uses_omcv else plan.attacker.ocv, name),
        *ocv_addends(move, plan.pushed_strength),
        Addend(choice.levels.ocv, "levels"),
        _range(plan, working),
        Addend((standard(SET).effect.ocv or 0) if choice.set else 0, standard(SET).name),
        Addend(multiple.ocv_per_extra_attack * (choice.attacks - 1), f"{choice.attacks} attacks"),
        Addend(-multiple.ocv_per_extra_attack if choice.off_hand and choice.attacks > 1 else 0, "two weapons"),
        Addend(-spray_penalty(choice.sprayed, accurate=plan.knows("accurate-spray")), f"spraying {choice.sprayed}m"),
        _placed_shot(plan, working),
    ]
    if maneuver and maneuver.ocv_velocity_divisor:
        addends.append(Addend(-(choice.velocity // maneuver.ocv_velocity_divisor), f"{choice.velocity}m of velocity"))
    if maneuver and maneuver.does("block") and plan.shield_up and not move.attack.two_handed:
        addends += plan.shields
    working.append(Step(name, sum_text(addends)))
    return amount_of(addends)


def _stance(plan: Plan, working: list[Step]) -> Stance:
    move, choice, own = plan.move, plan.choice, plan.attacker.dcv
    addends = dcv_addends(move, plan.shields, shield_up=plan.shield_up)
    mental = move.attack.uses_omcv
    levels = 0 if mental else choice.levels.dcv
    broad = total_of(each for each in move.flexible_levels if each.any_range or not plan.bought.attack.hth)
    used = ((BRACE, choice.brace), (MULTIPLE_ATTACK, choice.attacks > 1))
    halving = [standard(key).name for key, chosen in used if chosen and standard(key).effect.does("half-dcv")]
    stance = Stance(
        dcv=amount_of(addends) + min(levels, broad),
        hth_dcv=max(0, levels - broad),
        dmcv=choice.levels.dcv if mental else 0,
        halved=bool(halving),
    )
    text = sum_text([Addend(own, "DCV"), *addends, Addend(levels, "levels")])
    if halving:
        text += f"; halved by {' and '.join(halving)}: {stance.dcv_from(own)}"
    if stance.hth_dcv:
        text += f"; {stance.dcv_from(own, ranged=True)} against ranged attacks"
    working.append(Step("DCV", text))
    if stance.dmcv:
        working.append(Step("DMCV", f"{stance.dmcv:+} (levels)"))
    return stance


def _added_dc(plan: Plan) -> list[Addend]:
    """All but the attack's own, STR's, the maneuver's, and those that come in Active Points."""
    move, choice, maneuver = plan.move, plan.choice, plan.move.maneuver
    addends = [
        *(Addend(each.dc, each.name) for each in plan.joined),
        *addends_of(talent_groups(move)[0]),
        *(each for each in plan.occasional if each.ability in choice.talents),
        Addend(choice.levels.dc, f"{LEVELS_PER_DC * choice.levels.dc} levels"),
    ]
    if maneuver and maneuver.velocity_divisor:
        addends.append(Addend(choice.velocity // maneuver.velocity_divisor, f"{choice.velocity}m of velocity"))
    if move.attack.reduced_by_range:
        addends.append(Addend(range_modifier(choice.metres), f"Reduced By Range at {choice.metres}m"))
    return addends


def _without_dice(plan: Plan, working: list[Step]) -> Figures:
    maneuver = plan.move.maneuver
    added = [plan.move.from_maneuver(maneuver.dc if maneuver else 0), *_added_dc(plan)]
    if maneuver and maneuver.damage == "weapon":
        return {"weapon_dc": amount_of(added)}
    if maneuver and maneuver.damage == "str":
        addends = [Addend(plan.pushed_strength, "STR")]
        addends += [Addend(POINTS_PER_DC * each.amount, each.name, each.ability) for each in added]
        working.append(Step("STR", sum_text(addends)))
        return {"maneuver_str": amount_of(addends)}
    return {}


def _damage(plan: Plan, working: list[Step]) -> Figures:
    move, attack, strength = plan.move, plan.move.rolled, plan.pushed_strength
    if not attack.damage:
        return _without_dice(plan, working)
    added = [*dc_addends(move, strength), *_added_dc(plan)]
    pushed = 0 if attack.adds_str else plan.choice.push
    percent, most = sum(each.percent for each in plan.advantages), sum(each.points for each in plan.advantages)
    further = pushed + advantage_points(move, strength, percent, most)
    points = POINTS_PER_DC * amount_of(added) + strength_points(move, strength) % POINTS_PER_DC + further
    causes = [*(each.name for each in plan.advantages if each.value), *(["Pushing"] if pushed else [])]
    added.append(Addend(odd_dc(move, strength, further), ", ".join(causes)))

    own = [] if attack.source == "str" else [Addend(attack.dc, dice_text(attack.damage))]
    working.append(Step("Damage Classes", sum_text(own + added)))
    dc, advantages = max(0, attack.dc + amount_of(added)), attack.advantages + Fraction(percent, 100)
    if move.maneuver and move.maneuver.disarms:  # a shot at a weapon pits its Damage Classes against STR
        return {"damage": None, "dc": 0, "maneuver_str": POINTS_PER_DC * dc}
    if not points and not percent:
        return {"damage": attack.damage, "dc": dc, "advantages": advantages}
    bare = points_of(attack.damage, attack.per_die)
    active = bare * (1 + attack.advantages) + points
    damage = with_more_points(attack.damage, active / (1 + advantages) - bare, attack.per_die)
    if advantages and points:
        divided = f"{round_cost(active)} Active Points ÷ (1 + {plain(advantages)} of Advantages)"
        working.append(Step("Dice", f"{divided} make {dice_text(damage)}"))
    return {"damage": damage, "dc": dc, "advantages": advantages}


def _strength_end(plan: Plan) -> Addend:
    attack, used = plan.move.rolled, plan.strength
    if attack.str_minimum is not None and used > attack.str_minimum:
        # Above the minimum, only the STR that adds a whole Damage Class is paid for.
        spare = used - attack.str_minimum
        used -= spare % POINTS_PER_DC if attack.adds_str else spare
    elif attack.str_minimum is None and not attack.adds_str:
        used = 0
    if not used:
        return Addend(0, "0 STR")
    paid = Fraction(used) + sum(min(used, each.covers) * each.strength_value for each in plan.advantages)
    left = used
    for easy in plan.arsenal.easy_strength:
        if easy.id not in plan.attacker.unavailable and (covered := min(left, easy.points)):
            paid -= covered if easy.free else Fraction(covered, 2)
            left -= covered
    return Addend(max(1, round_cost(paid / plan.arsenal.str_per_end)) if paid > 0 else 0, f"{used} STR")


def _end(plan: Plan, working: list[Step]) -> Figures:
    move, choice = plan.move, plan.choice
    for_strength = _strength_end(plan)
    for_powers = [Addend(each.end, each.name) for each in (move.rolled, *plan.joined)]
    for_powers += [Addend(each.end, each.name) for each in plan.advantages]
    each_shot = [each for each in (for_strength, *for_powers) if each.amount]
    if choice.shots > 1 and each_shot:
        working.append(Step("END for a shot", sum_text(each_shot)))
        each_shot = [Addend(choice.shots * amount_of(each_shot), f"{choice.shots} shots")]
    for_maneuver = move.maneuver.end if move.maneuver and plan.arsenal.kind.creature else 0
    once = [move.from_maneuver(for_maneuver), Addend(choice.push, "Pushing")]
    addends = [each for each in (*each_shot, *once) if each.amount]
    if addends:
        working.append(Step("END", sum_text(addends)))
    return {"end": amount_of(addends), "power_end": choice.shots * amount_of(for_powers)}


def attack_from(plan: Plan) -> Attack:
    move, choice = plan.move, plan.choice
    working: list[Step] = []  # each sum adds its steps, in this order
    ocv = _ocv(plan, working)
    stance = _stance(plan, working)
    figures = _damage(plan, working) | _end(plan, working)
    apart = (each for each in plan.partners if each.attack not in plan.joined)
    return replace(
        move.rolled,
        name=move.name,
        maneuver=move.maneuver,
        ocv=ocv,
        dcv=stance.dcv_from(plan.attacker.dcv),
        stance=stance,
        metres=choice.metres,
        shots=choice.shots,
        attacks=choice.attacks,
        rapid=choice.attacks > 1 and plan.knows("rapid"),
        sprays=choice.sprayed > 0,
        aim=aims().get(choice.aim),
        linked=tuple(_landing_with(plan, each.attack, ocv) for each in apart),
        levels=total_of(move.levels),
        ocv_only_levels=total_of(group for group in move.levels if group.ocv_only),
        strength=plan.pushed_strength,
        str_penalty=shortfall(move.attack, plan.pushed_strength),
        unfamiliar=move.bonuses.unfamiliar,
        working=tuple(working),
        **figures,
    )


def _landing_with(plan: Plan, partner: Attack, ocv: int | None) -> Attack:
    """It has only its own dice: STR, levels and the maneuver go to the first attack."""
    return replace(partner, ocv=ocv, metres=plan.choice.metres, shots=1, aim=aims().get(plan.choice.aim))
