"""Getting free of what lasts: standing up, breaking an Entangle, finding a foe while blind, and Breakout Rolls."""

from dataclasses import replace

from rules.core.fields import RefusedError
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import POINTS_PER_DC, Damage, with_more_points
from rules.effects.rolls import characteristic_roll
from rules.play.actions import acting_anywhere, close_missed_attack
from rules.play.activation import after_roll, start, works
from rules.play.combatant import HALF, Combatant, Use
from rules.play.damage import body_counted, dice_of
from rules.play.dice import THREE_DICE, Die, Roller, throw
from rules.play.fight import Fight, FightStep, LogLine, Outcome, line_hiding_npc_numbers, public_line, update_combatant
from rules.play.lasting.entangle import Entangle, struck
from rules.play.lasting.flash import SIGHT
from rules.play.lasting.mental import MentalEffect
from rules.play.success import Check
from rules.play.usable import power_behind

ESCAPE = "escape"  # the name of the roll, for each step here
_CASUAL = "casual STR"


def stand_up(fight: Fight, combatant: str) -> FightStep:
    fight = close_missed_attack(fight)
    lasting = fight[combatant].condition.lasting
    if not lasting.prone:
        raise RefusedError(f"{fight[combatant].name} is not prone.")
    if lasting.entangles:
        raise RefusedError(f"{fight[combatant].name} is Entangled, and cannot stand.")
    who = acting_anywhere(fight, combatant, HALF).swapping(lasting.prone[0], None)
    return FightStep(fight.with_combatant(who), (public_line(f"{who.name} stands up."),))


def _entangle(who: Combatant) -> Entangle:
    if not who.condition.lasting.entangles:
        raise RefusedError(f"{who.name} is not Entangled.")
    return who.condition.lasting.entangles[0]


def _effort(who: Combatant, *, casual: bool) -> Attack:
    """With STR, or with EGO against an Entangle of the mind. Half of either costs nothing."""
    figures = who.figures
    key = "ego" if _entangle(who).against_ego else "str"
    if not figures.has(key):
        raise RefusedError(f"{who.name} has no {key.upper()} to break free with.")
    if key == "str" and not casual and figures.bare_strike:
        return replace(figures.bare_strike, shots=1)
    points = figures.characteristic(key) // (2 if casual else 1)
    return Attack(id=_CASUAL, name=_CASUAL, source="str", damage=with_more_points(Damage(), points, POINTS_PER_DC))


def _with_time_back(before: Combatant, who: Combatant, *, twice_over: bool) -> Combatant:
    """Breaking out takes only a Half Phase or, with twice the BODY that was needed, no time."""
    halves = before.extra or before.left
    if not twice_over:
        halves = max(0, halves - HALF)
    if before.extra:
        return replace(who, extra=halves)
    return replace(who, left=halves, holding=before.holding and halves > 0)


def break_out(
    fight: Fight, combatant: str, roller: Roller, attack: Attack | None = None, *, casual: bool = False
) -> FightStep:
    """With STR, or with `attack`, which hits without a roll. `casual` is half STR, once a Phase, and takes no time."""
    fight = close_missed_attack(fight)
    who = acting_anywhere(fight, combatant, 0 if casual else None)
    entangle = _entangle(who)
    if casual or not attack:
        attack = _effort(who, casual=casual)
    if not attack.damage or not attack.damage.does_body:
        raise RefusedError(f"{attack.name} does no BODY.")
    if casual and _CASUAL in who.tried:
        raise RefusedError(f"{who.name} has tried that in this Phase.")
    power = power_behind(who, attack)
    use = Use(power=power.id, targets=(who.id,))
    who, lines, check = start(who, power, use, roller, attack=attack, high=fight.high)
    who, suffered = after_roll(who, power, use, check, roller)
    lines += suffered
    if works(power, check):
        thrown = roller.throw(ESCAPE, dice_of(attack.damage))
        body = thrown.total if attack.damage.kind == "killing" else body_counted(thrown)
        left, through, _ = struck(entangle, attack.damage, body)
        who = who.swapping(entangle, left)
        result = f"{who.name} strains at the Entangle" if left else f"{who.name} breaks out"
        leaving = f", leaving it {left.body}" if left else ""
        lines.append(line_hiding_npc_numbers(who, result, f"{thrown} is {body} BODY{leaving}"))
        if not left and not casual:
            who = _with_time_back(fight[combatant], who, twice_over=through >= 2 * entangle.body)
    if casual and fight.turn:
        who = replace(who, tried=(*who.tried, _CASUAL))
    return update_combatant(fight, who, lines)


def locate(fight: Fight, combatant: str, foe: str, roller: Roller, *, modifier: int = 0) -> FightStep:
    """A Half Phase PER Roll with another sense, to find one foe until the next Phase."""
    fight = close_missed_attack(fight)
    who, sought = acting_anywhere(fight, combatant, HALF), fight[foe]
    flash = next((each for each in who.condition.lasting.flashes if each.group == SIGHT), None)
    if not flash or who.figures.targeting:
        raise RefusedError(f"{who.name} can see well enough to aim.")
    check = Check("characteristic", who.figures.perception, modifier + who.boost, fight.high)
    check = check.roll(roller.throw(ESCAPE, THREE_DICE).total)
    who = replace(who, boost=0)
    if check.success:
        who = who.swapping(flash, replace(flash, located=foe))
    result = f"{who.name} {'finds' if check.success else 'cannot find'} {sought.name}"
    return update_combatant(fight, who, [line_hiding_npc_numbers(who, result, f"Perception, {check.text}")])


def _breakout(who: Combatant, effect: MentalEffect, rolled: int, modifier: int, *, high: bool) -> tuple[bool, LogLine]:
    check = Check("characteristic", characteristic_roll(who.figures.ego).target, modifier, high).roll(rolled)
    result = f"{who.name} {'breaks out of' if check.success else 'stays under'} {effect.name}"
    return check.success, line_hiding_npc_numbers(who, result, f"EGO, {check.text}")


def try_breakout(who: Combatant, effect: MentalEffect, die: Die, *, high: bool) -> Outcome:
    """The roll that the clock calls for."""
    free, line = _breakout(who, effect, throw(THREE_DICE, die).total, effect.modifier, high=high)
    return who.swapping(effect, None if free else effect.after_failed_roll()), [line]


def roll_breakout(fight: Fight, combatant: str, effect: int, roller: Roller, *, modifier: int = 0) -> FightStep:
    """Make the next Breakout Roll now, as with real dice before the Phase comes, or when the GM allows another."""
    who = fight[combatant]
    found = who.condition.lasting.find(effect)
    if not isinstance(found, MentalEffect):
        raise RefusedError("That takes no Breakout Roll.")
    rolled = roller.throw(ESCAPE, THREE_DICE).total
    free, line = _breakout(who, found, rolled, found.modifier + modifier + who.boost, high=fight.high)
    who = replace(who, boost=0).swapping(found, None if free else found.after_failed_roll())
    return update_combatant(fight, who, [line])
