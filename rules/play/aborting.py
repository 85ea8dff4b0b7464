"""Defending: Block, Dodge, Dive For Cover and raising a defense, in one's own Phase or by Aborting the next."""

from collections.abc import Callable
from dataclasses import replace

from rules.core.fields import RefusedError
from rules.core.rounding import increments
from rules.effects.attacks.attack import Attack
from rules.effects.powers.power import Power
from rules.play.actions import acting, check_able, close_missed_attack
from rules.play.attacking import with_stance
from rules.play.combatant import HALF, Blocking, Combatant, Use
from rules.play.dice import THREE_DICE, Die, Roller
from rules.play.fight import Fight, FightStep, LogLine, line_hiding_npc_numbers, public_line, update_combatant
from rules.play.imposing import knock_down
from rules.play.pending import Pending
from rules.play.power_costs import pay_for
from rules.play.rewinding import left_open
from rules.play.success import Check
from rules.play.usable import power_called
from rules.play.using import use_power

DIVE = "dive"  # the name of the roll
_METRES_PER_PENALTY = 2


def has_action(fight: Fight, who: Combatant) -> bool:
    """Whether they can act now with no need to Abort."""
    return bool(who.extra or (who.left and (who.holding or fight.current == who.id)))


def why_not_abort(fight: Fight, who: Combatant) -> str:
    """Empty if they may."""
    if not fight.turn:
        return "The fight has not begun."
    if not who.able:
        return f"{who.name} is {' and '.join(who.status.states)} and cannot Abort."
    if who.aborted:
        return f"{who.name} has Aborted already, and cannot again until that Phase has passed."
    if who.acted_at == fight.now:
        return f"{who.name} has already acted in this Segment, and cannot Abort until the next."
    return ""


def _now_or_by_aborting(fight: Fight, combatant: str, step: Callable[[Fight], FightStep]) -> FightStep:
    who = fight[combatant]
    if has_action(fight, who):
        return step(fight)
    if cause := why_not_abort(fight, who):
        raise RefusedError(cause)
    lost = "the next Phase and what was begun" if who.underway else "the next Phase"
    lines = [public_line(f"{who.name} Aborts, giving up {lost}.")]
    fight, log = step(fight.with_combatant(replace(who, aborted=True, underway=None, extra=HALF)))
    return FightStep(fight.with_combatant(replace(fight[combatant], extra=0)), (*lines, *log))


def _defending_line(who: Combatant, used: Attack) -> LogLine:
    dcv = f"DCV {who.defends_with()}"
    if who.blocking:
        numbers = f"{used.name}, OCV {who.attacks_with(used)}, {dcv}"
        return line_hiding_npc_numbers(who, f"{who.name} stands ready to Block", numbers)
    does = "Dodges" if used.maneuver else "uses a maneuver"
    return line_hiding_npc_numbers(who, f"{who.name} {does}", f"{used.name}, {dcv}")


def defend(fight: Fight, combatant: str, used: Attack, die: Die, *, dcv: int = 0) -> FightStep:
    """A Block or a Dodge, which lasts until the next Phase. Out of turn, it is an Abort."""
    maneuver = used.maneuver
    if used.ocv is not None and not (maneuver and maneuver.does("block")):
        raise RefusedError(f"{used.name} needs an Attack Roll.")

    def step(fight: Fight) -> FightStep:
        who = with_stance(acting(fight, combatant, None), used)
        blocking = None if used.ocv is None else Blocking(attack=replace(used, working=()), at=fight.now)
        who = replace(who, blocking=blocking, dcv_modifier=dcv or who.dcv_modifier)
        who, end_lines = pay_for(who, [used.id], used.end, die)
        return update_combatant(fight, who, [_defending_line(who, used), *end_lines])

    fight = close_missed_attack(fight)
    if maneuver and not maneuver.does("abort"):
        return step(fight)
    return _now_or_by_aborting(fight, combatant, step)


def longest_dive(who: Combatant) -> int:
    """A Half Move. 0 for what cannot throw itself down, or cannot move at all."""
    fastest = max(who.figures.movement.values(), default=1)
    return increments(fastest, 2) if fastest > 0 and who.fighter.kind.creature else 0


def after_dive(fight: Fight, combatant: str, check: Check, line: LogLine) -> FightStep:
    """What follows from the DEX Roll, which stays open to cards."""
    who = fight[combatant]
    if check.success:
        after, fallen = knock_down(fight.with_combatant(replace(who, dived_at=fight.now)), who.id)
    else:
        after, fallen = fight.with_combatant(replace(who, stance=replace(who.stance, halved=True))), ()
    if area := after.pending:
        caught = tuple(
            replace(each, spared=check.success or each.missed) if each.id == who.id else each for each in area.caught
        )
        after = replace(after, pending=replace(area, caught=caught))
    return left_open(fight, FightStep(after, (line, *fallen)), combatant, check)


def _area_threatens(pending: Pending | None, combatant: str) -> bool:
    """One that has strayed may yet turn out to cover anyone."""
    if not pending or not pending.attack.covers_area or pending.to_come is not None:
        return False
    return not pending.check.success or any(each.id == combatant for each in pending.caught)


def dive_for_cover(fight: Fight, combatant: str, metres: int, roller: Roller) -> FightStep:
    """Out of the area that awaits its damage, and of any other in this Segment."""
    if not _area_threatens(fight.pending, combatant):
        fight = close_missed_attack(fight)
    diver = fight[combatant]
    check_able(diver)
    if diver.condition.lasting.entangles or diver.condition.lasting.grabs:
        raise RefusedError(f"{diver.name} is held, and cannot dive.")
    if not (most := longest_dive(diver)):
        raise RefusedError(f"{diver.name} cannot dive.")
    if not 1 <= metres <= most:
        raise RefusedError(f"{diver.name} can dive from 1m to {most}m.")

    def step(fight: Fight) -> FightStep:
        who = acting(fight, combatant, None)
        modifier = who.boost - increments(metres, _METRES_PER_PENALTY)
        check = Check("characteristic", who.figures.dex_roll, modifier, fight.high)
        check = check.roll(roller.throw(DIVE, THREE_DICE).total)
        who = replace(who, boost=0, blocking=None)
        result = f"{who.name} dives {metres}m for cover" if check.success else f"{who.name} is too slow to dive"
        line = line_hiding_npc_numbers(who, result, f"DEX, {check.text}")
        return after_dive(fight.with_combatant(who), who.id, check, line)

    return _now_or_by_aborting(fight, combatant, step)


def can_abort_to(power: Power) -> bool:
    slow = power.delay.waits or power.delay.full_phase or power.action == "full"
    return power.defensive and power.does == "switch" and not slow


def raise_defense(fight: Fight, combatant: str, use: Use, roller: Roller) -> FightStep:
    """Abort to a defensive Power."""
    power = power_called(fight[combatant], use.power)
    if not can_abort_to(power):
        raise RefusedError(f"{power.name} is not a defense that can be raised at once.")
    return _now_or_by_aborting(
        close_missed_attack(fight),
        combatant,
        lambda fight: use_power(fight, combatant, replace(use, targets=()), roller),
    )
