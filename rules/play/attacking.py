"""The Attack Roll, at one target or at an area. `hits.py` has what follows."""

from rules.core.fields import RefusedError
from rules.core.frozen import replace
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.reach import autofire_hits, metres_astray, spot_dcv
from rules.play.blocking import roll_block
from rules.play.combatant import Combatant, Use
from rules.play.defending import as_placed_on, dcv_met, roll_conditions, size_bonus
from rules.play.dice import THREE_DICE, Roller
from rules.play.fight import Fight, FightStep, LogLine, public_line, update_combatant
from rules.play.judging import ruled_to_meet
from rules.play.pending import Caught, Pending, first_of
from rules.play.success import Check

TO_HIT = "to hit"  # the name of the roll. One against a target inside an area has that target's id after it
_DIRECTIONS = ("beyond it", "beyond and right", "short and right", "short", "short and left", "beyond and left")


def with_stance(who: Combatant, used: Attack) -> Combatant:
    return replace(who, stance=used.stance)


def _attack_roll(fight: Fight, who: Combatant, used: Attack, use: Use, dcv: int, foe: str = "") -> Check:
    ocv = who.attacks_with(used, foe=foe, modifier=use.to_hit) - use.to_hit
    if foe and (used.covers_area or not used.area):
        ocv += size_bonus(used, fight[foe].figures)
    return Check("attack", ocv, use.to_hit + who.boost, fight.high, dcv, values=used.values)


def _caught(
    fight: Fight, who: Combatant, target: str, used: Attack, use: Use, roller: Roller
) -> tuple[Caught, list[LogLine]]:
    """Armour is rolled for even on a miss, which a card may yet turn into a hit."""
    conditions, lines = {}, []
    for part in (used, *used.linked):
        met, rolled = roll_conditions(fight[target], part, roller, high=fight.high)
        conditions[part.id] = (*met, *ruled_to_meet(fight, who, part, fight[target]))
        lines += rolled
    return Caught(id=target, conditions=conditions, metres=use.distances.get(target, 0)), lines


def _result(used: Attack, check: Check) -> str:
    if not check.success:
        return "A miss."
    hits = autofire_hits(check.margin, used.shots)
    return f"{hits} hits." if hits > 1 else "A hit."


def _roll_line(who: Combatant, aim: str, used: Attack, check: Check, result: str) -> LogLine:
    opening = f"{who.name} {aim} with {used.name}, rolling {check.text}."
    return LogLine(
        f"{opening} {used.values[1]} is {check.dcv}. {result}",
        f"{who.name} {aim}. {result}" if who.npc else f"{opening} {result}",
    )


def _at_one(fight: Fight, who: Combatant, used: Attack, use: Use, roller: Roller, roll: str = TO_HIT) -> FightStep:
    foe = fight[use.targets[0]]
    rolled = roller.throw(roll, THREE_DICE).total
    fight, block, block_lines = roll_block(fight, who, foe.id, used, use, roller)
    caught, armour_lines = _caught(fight, who, foe.id, used, use, roller)
    dcv = spot_dcv(used.metres) if used.area else dcv_met(who, foe, used, caught.conditions[used.id])
    check = _attack_roll(fight, who, used, use, dcv, foe.id).roll(rolled)
    if block and block.success:
        check = replace(check, forced=False)
        lines = [LogLine(f"{who.name} attacks {foe.name} with {used.name}.", f"{who.name} attacks {foe.name}.")]
    else:
        lines = [_roll_line(who, f"attacks {foe.name}", used, check, _result(used, check))]
    pending = Pending(
        attacker=who.id, caught=(caught,), attack=as_placed_on(used, foe.figures), check=check, block=block
    )
    lines += block_lines
    if check.success:
        lines += armour_lines
    return FightStep(replace(fight, pending=pending), tuple(lines))


def _at_several(fight: Fight, who: Combatant, used: Attack, use: Use, roller: Roller) -> FightStep:
    """A spray. What is Linked to it, and a card's bonus, go to the first target."""
    rolled: list[Pending] = []
    lines: list[LogLine] = []
    used = replace(used, shots=1)
    for target in use.targets:
        at_one = replace(use, targets=(target,))
        fight, log = _at_one(fight, who, used, at_one, roller, f"{TO_HIT} {target}")
        rolled.append(replace(open_attack(fight), use=at_one, extra_dc=use.extra_dc))
        lines += log
        who = replace(who, boost=0)
        used = replace(used, linked=())
    return FightStep(replace(fight, pending=first_of(rolled)), tuple(lines))


def _inside(
    fight: Fight, who: Combatant, targets: list[str], used: Attack, use: Use, roller: Roller
) -> tuple[list[Caught], list[LogLine]]:
    """A Selective or Nonselective area also rolls against each of them."""
    aimed = targets if used.rolls_at_each else []
    # These dice come first, so that none that players see depends on how many an NPC's armour takes.
    rolls = {target: roller.throw(f"{TO_HIT} {target}", THREE_DICE).total for target in aimed}
    everyone, lines = [], []
    for target in targets:
        foe = fight[target]
        caught, armour_lines = _caught(fight, who, foe.id, used, use, roller)
        if foe.id in rolls:  # even for one who has dived, which a card may yet reverse
            check = _attack_roll(fight, who, used, use, dcv_met(who, foe, used, caught.conditions[used.id]), foe.id)
            check = check.roll(rolls[foe.id])
            caught = replace(caught, spared=not check.success, check=check)
        if foe.dived_at == fight.now:
            caught = replace(caught, spared=True)
            armour_lines = [public_line(f"{foe.name} has dived clear.")]
        elif caught.check:
            result = "A miss." if caught.spared else "A hit."
            lines.append(_roll_line(who, f"aims at {foe.name}", used, caught.check, result))
        everyone.append(caught)
        lines += armour_lines
    return everyone, lines


def where_it_lands(pending: Pending) -> str:
    """Empty unless it has strayed."""
    return f"It lands {pending.astray}m from the spot, {_DIRECTIONS[pending.direction - 1]}." if pending.astray else ""


def _at_area(fight: Fight, who: Combatant, used: Attack, use: Use, roller: Roller) -> FightStep:
    check = _attack_roll(fight, who, used, use, spot_dcv(used.metres)).roll(roller.throw(TO_HIT, THREE_DICE).total)
    astray = 0 if check.success else metres_astray(-check.margin, used.metres)
    direction = roller.die() if astray else 1
    everyone, lines = _inside(fight, replace(who, boost=0), list(use.targets), used, use, roller)
    aim = f"aims at an area that holds {', '.join(fight[each].name for each in use.targets)}"
    pending = Pending(
        attacker=who.id, caught=tuple(everyone), attack=used, check=check, astray=astray, direction=direction
    )
    result = where_it_lands(pending) or _result(used, check)
    return FightStep(replace(fight, pending=pending), (_roll_line(who, aim, used, check, result), *lines))


def make_attack_roll(fight: Fight, attacker: str, used: Attack, use: Use, roller: Roller) -> FightStep:
    """For an attack that has been paid for, and whose action has been spent."""
    if used.sprays:
        fight, lines = _at_several(fight, fight[attacker], used, use, roller)
    else:
        roll_at = _at_area if used.covers_area else _at_one
        fight, lines = roll_at(fight, fight[attacker], used, use, roller)
        pending = replace(open_attack(fight), use=use, extra_dc=use.extra_dc, repeat=used.next_blow)
        fight = replace(fight, pending=pending)
    return update_combatant(fight, replace(fight[attacker], boost=0), lines)


def open_attack(fight: Fight) -> Pending:
    if not fight.pending:
        raise RefusedError("No attack is under way.")
    return fight.pending


def cover(fight: Fight, targets: tuple[str, ...], distances: dict[str, int], roller: Roller) -> FightStep:
    """Say who is in an area that has strayed, or correct who is in any. A roll made against one of them stands."""
    pending = open_attack(fight)
    if not pending.attack.covers_area or pending.to_come is not None:
        raise RefusedError("That can be said only of an area, before its damage.")
    if not targets:
        raise RefusedError("Tick everyone who is in the area.")
    use = pending.use or Use(power=pending.attack.id)
    known = {each.id for each in pending.caught}
    new = [each for each in dict.fromkeys(targets) if each not in known]
    added, lines = _inside(fight, fight[pending.attacker], new, pending.attack, use, roller)
    everyone = (each for each in (*pending.caught, *added) if each.id in targets)
    caught = tuple(replace(each, metres=distances.get(each.id, 0)) for each in everyone)
    check = pending.check if pending.check.success else replace(pending.check, forced=True)
    line = public_line(f"The area holds {', '.join(fight[each.id].name for each in caught)}.")
    return FightStep(replace(fight, pending=replace(pending, caught=caught, check=check)), (line, *lines))


def overrule(fight: Fight, *, hit: bool) -> FightStep:
    """The GM decides the attack under way, whatever the dice or a card said."""
    pending = open_attack(fight)
    if pending.to_come is not None:
        raise RefusedError("Some of its damage has been rolled. Undo that first, or drop the rest.")
    caught = pending.caught
    if not pending.struck:
        caught = tuple(replace(each, spared=False, check=None) for each in caught)
    pending = replace(pending, check=replace(pending.check, forced=hit), caught=caught)
    line = public_line(f"The GM rules it a {'hit' if hit else 'miss'}.")
    return FightStep(replace(fight, pending=first_of([pending])), (line,))
