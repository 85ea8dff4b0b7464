"""Maneuvers that do more than damage: Grab and escape, Disarm, Shove, Trip and Throw."""

from dataclasses import replace

from rules.core.fields import RefusedError
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import POINTS_PER_DC, Damage, with_more_points
from rules.play.actions import acting, acting_anywhere, close_missed_attack, paying
from rules.play.choosing import attacks_at_hand, choice_for, escape_strength, remembering, weapon_in_hand
from rules.play.combatant import HALF, Combatant
from rules.play.damage import body_counted, dice_of
from rules.play.dice import Dice, Roller
from rules.play.escaping import ESCAPE
from rules.play.fight import Fight, FightStep, LogLine, line_hiding_npc_numbers, public_line, update_combatant
from rules.play.imposing import knock_down
from rules.play.lasting.holds import Disarmed, Grab

RESISTING = "resisting"  # the name of the other side's roll in a contest of STR. One's own is ESCAPE


def strength_dice(strength: int) -> Dice:
    return dice_of(with_more_points(Damage(), max(0, strength), POINTS_PER_DC))


def _strength_roll(who: Combatant, strength: int, name: str, roller: Roller) -> tuple[int, LogLine]:
    thrown = roller.throw(name, strength_dice(strength))
    body = body_counted(thrown)
    return body, line_hiding_npc_numbers(who, f"{who.name} strains", f"STR {strength}, {thrown}, is {body} BODY")


def _margin(who: Combatant, own: int, other: Combatant, theirs: int, roller: Roller) -> tuple[int, list[LogLine]]:
    """By how much BODY the first wins a contest of STR."""
    first, line = _strength_roll(who, own, ESCAPE, roller)
    second, answer = _strength_roll(other, theirs, RESISTING, roller)
    return first - second, [line, answer]


def _grab(fight: Fight, who: Combatant, foe: Combatant, strength: int) -> FightStep:
    if not who.able or any(each.other == foe.id for each in who.condition.lasting.grabs):
        return FightStep(fight, (public_line(f"{who.name} and {foe.name} grapple."),))
    fight = fight.with_combatant(who.under(Grab(other=foe.id, other_name=foe.name, holds=True)))
    foe = foe.under(Grab(other=who.id, other_name=who.name, strength=strength, by=who.name))
    return update_combatant(fight, foe, [public_line(f"{who.name} Grabs {foe.name}.")])


def _disarm(fight: Fight, who: Combatant, foe: Combatant, strength: int, roller: Roller) -> FightStep:
    if not (weapon := weapon_in_hand(foe)):
        return FightStep(fight, (public_line(f"The GM says what {foe.name} might drop."),))
    margin, lines = _margin(who, strength, foe, foe.figures.strength, roller)
    if margin <= 0:
        return FightStep(fight, (*lines, public_line(f"{foe.name} keeps hold of the weapon.")))
    lines.append(public_line(f"{foe.name} is disarmed."))
    return update_combatant(fight, foe.under(Disarmed(weapon=weapon, by=who.name)), lines)


def maneuver_lands(fight: Fight, attacker: str, target: str, attack: Attack, roller: Roller | None) -> FightStep:
    """After any damage. Only a maneuver that has none can call for the `roller`."""
    who, foe, maneuver = fight[attacker], fight[target], attack.maneuver
    if maneuver is None:
        return FightStep(fight, ())
    strength = attack.strength if attack.maneuver_str is None else attack.maneuver_str
    log: list[LogLine] = []
    if (maneuver.grabs or maneuver.does("shove")) and (foe.fighter.kind.fixed or not foe.fighter.has("body")):
        log.append(public_line(f"{foe.name} cannot be held or moved."))
    elif maneuver.grabs:
        fight, lines = _grab(fight, who, foe, strength)
        log += lines
    elif maneuver.disarms and roller:
        fight, lines = _disarm(fight, who, foe, strength, roller)
        log += lines
    elif maneuver.does("shove"):
        log.append(line_hiding_npc_numbers(who, f"{who.name} shoves {foe.name}", f"up to {strength // POINTS_PER_DC}m"))
    elif maneuver.does("throw"):
        fight, lines = let_go(fight, attacker, target)
        log += lines
    falling = [target] if maneuver.does("target-falls", "throw") else []
    falling += [attacker] if maneuver.does("you-fall") else []
    for each in (each for each in falling if fight[each].fighter.kind.creature):
        fight, lines = knock_down(fight, each)
        log += lines or [public_line(f"{fight[each].name} is prone already.")]
    return FightStep(fight, tuple(log))


def let_go(fight: Fight, combatant: str, of: str = "") -> FightStep:
    """Of everyone that they hold, or of one. It takes no time."""
    who = fight[combatant]
    for grab in (each for each in who.condition.lasting.grabs if each.holds and of in ("", each.other)):
        who = who.swapping(grab, None)
    return update_combatant(fight, who)


def escape_grab(fight: Fight, combatant: str, roller: Roller) -> FightStep:
    """With STR, or with a martial maneuver that adds to it. It ends the Phase."""
    fight = close_missed_attack(fight)
    who = acting(fight, combatant, None)
    if not (grab := next((each for each in who.condition.lasting.grabs if not each.holds), None)):
        raise RefusedError(f"{who.name} is not Grabbed.")
    strength, end = escape_strength(who)
    margin, lines = _margin(who, strength, fight[grab.other], grab.strength, roller)
    escapes = margin >= 0
    if escapes:
        who = who.swapping(grab, None)
    who, end_lines = paying(who, end, roller.die)
    result = public_line(f"{who.name} {'escapes' if escapes else 'is held fast'}.")
    return update_combatant(fight, who, [result, *lines, *end_lines])


def pick_up(fight: Fight, combatant: str) -> FightStep:
    """The weapon that was first struck from their hand. It takes a Half Phase."""
    fight = close_missed_attack(fight)
    who = acting_anywhere(fight, combatant, HALF)
    if not (dropped := who.condition.lasting.disarmed):
        raise RefusedError(f"{who.name} has dropped nothing.")
    weapon = dropped[0].weapon
    who = who.swapping(dropped[0], None)
    if any((each.id, each.thrown) == (weapon, False) for each in attacks_at_hand(who)):
        who = remembering(who, choice_for(who, weapon))
    return update_combatant(fight, who, [public_line(f"{who.name} picks the weapon up.")])


def disengaged(who: Combatant) -> Combatant:
    """As one leaves a fight: in no Grab, and with every weapon back in hand."""
    if not (who.condition.lasting.grabs or who.condition.lasting.disarmed):
        return who
    return who.with_condition(lasting=replace(who.condition.lasting, grabs=(), disarmed=()))
