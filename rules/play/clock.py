"""What a Segment, a Phase and a Turn do to one character. A fight, Rest and passing time all run on these."""

from collections.abc import Collection

from rules.core.frozen import replace
from rules.core.time_chart import MINUTE, TURN
from rules.effects.attacks.attack import Stance
from rules.play.actions import paying, stun_and_end
from rules.play.combatant import Combatant
from rules.play.condition import Condition
from rules.play.dice import Die
from rules.play.escaping import try_breakout
from rules.play.fight import LogLine, Outcome, line_hiding_npc, line_hiding_npc_numbers, public_line
from rules.play.fighter import Fighter
from rules.play.figures import at_work
from rules.play.health import bleed, heal_body, recover, refill
from rules.play.lasting import Repeating
from rules.play.lasting.adjustments import Adjustment
from rules.play.lasting.effect import LastingEffect
from rules.play.lasting.recurring import Exposure, Recurring
from rules.play.repeating import strike_exposed, strike_recurring
from rules.play.upkeep import pay_upkeep

TURNS_IN_A_MINUTE = MINUTE // TURN


def _still_claimed(who: Combatant) -> dict[str, int]:
    """A slot with Extra Time holds its points until it takes effect."""
    power = who.fighter.powers_by_id.get(who.underway.use.power) if who.underway and who.underway.use else None
    return {slot: points for slot, points in who.claimed.items() if power and power.slot and power.slot.id == slot}


def begin_phase(who: Combatant, die: Die, *, high: bool) -> Outcome:
    lost = [public_line(f"{who.name} has spent this Phase on the Abort.")] if who.aborted else []
    if who.aborted:  # what they Aborted to lasts through it
        who = replace(who, aborted=False, left=0, acted_at=who.phase_at)
    else:
        has_blocked = bool(who.blocking and who.blocking.stopped)
        who = replace(who, dcv_modifier=0, stance=Stance(), blocking=None, has_blocked=has_blocked)
    who = replace(who, concentration="full", tried=(), claimed=_still_claimed(who))
    who, lines = pay_upkeep(who, die, high=high)
    lines = [*lost, *lines]
    if not (lasting := who.condition.lasting):
        return who, lines
    if who.able:
        who = replace(who, left=min([who.left, *(each.halves_left for each in lasting.awe)]))
    who = who.with_condition(lasting=lasting.mapped(lambda each: each.as_phase_begins()))
    for exposure in (each for each in lasting.exposures if each.to.each_phase):
        who, log = strike_exposed(who, exposure.to, die)
        lines += log
    for effect in (each for each in lasting.mental if not each.rolls_made):
        who, log = try_breakout(who, effect, die, high=high)
        lines += log
    return who, lines


def end_phase(who: Combatant) -> Combatant:
    if not (lasting := who.condition.lasting):
        return who
    return who.with_condition(lasting=lasting.mapped(lambda each: each.as_phase_ends()))


def strike_again(who: Combatant, kept: Collection[str], die: Die) -> Outcome:
    """The Constant attacks on them that those Running Powers keep up."""
    lines: list[LogLine] = []
    for effect in (each for each in who.condition.lasting.recurring if each.kept_by in kept and not each.every):
        who, log = strike_recurring(who, effect, die)
        lines += log
    return who, lines


def end_segment(who: Combatant) -> Outcome:
    """Whoever is still Stunned or Knocked Out loses their levels, and all but their Persistent Powers."""
    if who.able or who.status.dead:
        return who, []
    on = tuple(running for running, power in who.running if power.persistent or running.granted)
    lapses = any(each.does == "passive" and not each.persistent for each in who.fighter.powers)
    stance = Stance(dcv=min(0, who.stance.dcv), halved=who.stance.halved)
    after = replace(who, dcv_modifier=min(0, who.dcv_modifier), stance=stance, blocking=None, aiming=False)
    if (on, lapses) != (who.condition.on, who.condition.lapsed):
        after = after.with_condition(on=on, lapsed=lapses)
    return (who if after == who else after), []


def _later(effect: LastingEffect, seconds: int) -> LastingEffect | None:
    if effect.remaining is None:
        return effect
    return replace(effect, remaining=effect.remaining - seconds) if effect.remaining > seconds else None


def _repeats(who: Combatant, seconds: int, die: Die, *, high: bool) -> Outcome:
    """Everything with a time of its own strikes, or is rolled against, as often as falls in those seconds."""
    lines: list[LogLine] = []
    for effect in who.condition.lasting.repeating:
        who, log = _repeat_for(who, effect, seconds, die, high=high)
        lines += log
    return who, lines


def _repeat_for(who: Combatant, effect: Repeating, seconds: int, die: Die, *, high: bool) -> Outcome:
    lines: list[LogLine] = []
    while 0 < effect.due_in <= seconds and not who.status.dead:
        seconds -= effect.due_in
        who, log = _repeat(who, effect, die, high=high)
        lines += log
        again = next((each for each in who.condition.lasting.repeating if each.id == effect.id), None)
        if again is None:
            return who, lines
        effect = again
    if effect.due_in:
        who = who.swapping(effect, replace(effect, due_in=max(1, effect.due_in - seconds)))
    return who, lines


def _repeat(who: Combatant, effect: Repeating, die: Die, *, high: bool) -> Outcome:
    if isinstance(effect, Recurring):
        return strike_recurring(who, effect, die)
    if isinstance(effect, Exposure):
        return strike_exposed(who.swapping(effect, replace(effect, due_in=effect.to.every)), effect.to, die)
    return try_breakout(who, effect, die, high=high)


def count_down(who: Combatant, seconds: int, die: Die, *, high: bool) -> Outcome:
    """For all that is timed from the moment when it began."""
    condition = who.condition
    if not (condition.on or condition.lasting) or who.status.dead:
        return who, []
    on = tuple(
        each if each.remaining is None else replace(each, remaining=each.remaining - seconds)
        for each in condition.on
        if each.remaining is None or each.remaining > seconds
    )
    lasting = condition.lasting.mapped(lambda each: _later(each, seconds))
    if on != condition.on or lasting is not condition.lasting:
        who = who.with_condition(on=on, lasting=lasting)
    return _repeats(who, seconds, die, high=high)


def recoveries(who: Combatant, turns: int, *, each_phase: bool) -> Combatant:
    """Those after each Segment 12, which come slower the deeper one is out. `each_phase` adds one for every Phase."""
    condition, waited, figures = who.condition, who.turns_out, who.figures
    while turns and figures.rec:
        pace = replace(who, condition=condition).status.pace
        if pace not in ("turn", "minute"):
            break
        wait = 1 if pace == "turn" else TURNS_IN_A_MINUTE - waited
        if wait > turns:
            return replace(who, condition=condition, turns_out=waited + turns)
        condition = recover(condition, who.fighter)
        turns -= wait
        waited = 0
    who = replace(who, condition=condition, turns_out=0)
    if not turns or who.status.pace != "phase":
        return who
    phases = turns * figures.spd if each_phase else 0
    if phases and who.status.stunned and not who.status.knocked_out:
        phases -= 1  # spent recovering from being Stunned
    return replace(who, condition=recover(condition, who.fighter, turns + phases))


def _times_due(condition: Condition, key: str, every: int, turns: int) -> tuple[Condition, int]:
    times, waited = divmod(condition.waited.get(key, 0) + turns * TURN, every)
    waits = {name: seconds for name, seconds in condition.waited.items() if name != key}
    if waited:
        waits[key] = waited
    return replace(condition, waited=waits), times


def _regenerated(condition: Condition, fighter: Fighter, turns: int) -> Condition:
    for power, share in list(at_work(fighter, condition)):
        for at, each in enumerate(power.regeneration):
            condition, times = _times_due(condition, f"{power.id} {at}", each.every, turns)
            condition = heal_body(condition, times * int(each.body * share), each.not_against)
    return condition


def refill_heal_and_fade(who: Combatant, turns: int, paying_reserves: Collection[str] = ()) -> Combatant:
    """Reserves recover, Regeneration heals, and Aids and Drains fade. None of it needs its owner awake."""
    condition, fighter = who.condition, who.fighter
    for key, reserve in fighter.reserves.items():
        if condition.charges_used.get(key) and not reserve.personal and key not in paying_reserves:
            condition, times = _times_due(condition, key, reserve.every, turns)
            condition = refill(condition, fighter, key, times)
    if condition.body_lost:
        condition = _regenerated(condition, fighter, turns)
    if condition.lasting.adjustments:
        faded = condition.lasting.mapped(lambda each: each.faded(turns) if isinstance(each, Adjustment) else each)
        condition = replace(condition, lasting=faded)
    return who if condition is who.condition else replace(who, condition=condition)


def end_turn(who: Combatant, die: Die) -> Outcome:
    """After Segment 12."""
    if who.status.dead:
        return who, []
    load_end = 0 if who.status.knocked_out else who.figures.load_end
    who, lines = paying(who, load_end, die)
    if load_end:
        lines = [line_hiding_npc(who, f"{who.name}'s load costs {load_end} END.", minor=True), *lines]
    before, who = who, recoveries(who, 1, each_phase=False)
    if (who.status.stun, who.status.end) != (before.status.stun, before.status.end):
        lines.append(line_hiding_npc(who, f"{who.name} recovers to {stun_and_end(who)}.", minor=True))
    before, who = who, refill_heal_and_fade(who, 1)
    if who.condition.body_lost < before.condition.body_lost:
        lines.append(line_hiding_npc_numbers(who, f"{who.name} regenerates", f"BODY {who.status.body}"))
    bled = bleed(who.condition, who.fighter)
    if bled is not who.condition:
        who = replace(who, condition=bled)
        lines.append(line_hiding_npc_numbers(who, f"{who.name} bleeds", f"BODY {who.status.body}"))
    return who, lines
