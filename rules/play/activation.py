"""Starting a Power: paying for it, its roll, and what the roll does to its user. Nothing here spends a Phase."""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

from rules.core.fields import RefusedError
from rules.effects.attacks.attack import Attack
from rules.effects.powers.power import Power, RequiredRoll
from rules.play.combatant import Combatant, Use
from rules.play.condition import Running
from rules.play.defending import roll_needed
from rules.play.dice import THREE_DICE, Die, Roller
from rules.play.fight import LogLine, Outcome, line_hiding_npc
from rules.play.lasting.states import Jam
from rules.play.power_costs import (
    active_in_use,
    active_of_whole,
    end_for_share,
    end_to_start,
    pay_for,
    share_used,
    with_room_for,
)
from rules.play.side_effects import suffer
from rules.play.success import Check
from rules.play.usable import power_behind, source_of, why_not_usable

REQUIRED_ROLL = "required"  # the name of the roll


def make_required_roll(
    who: Combatant, roll: RequiredRoll, active: int, modifier: int, roller: Roller, *, high: bool
) -> Check:
    if (needed := roll_needed(roll, who.figures, active)) is None:
        raise RefusedError(f"That takes a roll with {roll.name}, which {who.name} does not have.")
    return Check(roll.kind, needed, modifier, high).roll(roller.throw(REQUIRED_ROLL, THREE_DICE).total)


class Started(NamedTuple):
    who: Combatant
    lines: list[LogLine]
    check: Check | None  # of its required roll


def works(power: Power, check: Check | None) -> bool:
    """One that burns out works that last time."""
    return check is None or check.success or (power.roll is not None and power.roll.on_failure == "burns-out")


def _opening(who: Combatant, power: Power, end: int, check: Check | None, *, worked: bool) -> LogLine:
    verb = power.verb.lower()
    cost = f" for {end} END" if end else ""
    rolled = f", rolling {', '.join(filter(None, (power.roll.name, check.text)))}" if power.roll and check else ""
    failed = "" if worked else " It fails."
    whole = f"{who.name} {verb}s {power.name}{cost}{rolled}.{failed}"
    return LogLine(
        whole, f"{who.name} {verb}s {'a spell' if power.spell else 'something'}.{failed}" if who.npc else whole
    )


def start(
    who: Combatant,
    power: Power,
    use: Use,
    roller: Roller,
    *,
    attack: Attack | None = None,
    rest: Power | None = None,
    high: bool = False,
) -> Started:
    """Pay for it and make its roll. An `attack` is as chosen, with its own END. `rest` is from `started_with`."""
    if cause := why_not_usable(who, power):
        raise RefusedError(cause)
    share = share_used(who, power, use)
    active = active_in_use(who, power, share)
    who = with_room_for(who, power, use, share)
    if attack:
        together = (attack, *attack.linked)
        end, drawn = attack.total_end, sum(each.power_end for each in together)
        parts = [each.id for each in together]
    else:
        end = drawn = end_to_start(who, power, use)
        parts = list(power.parts)
    if rest:
        more = end_to_start(who, rest, use)
        end += more
        drawn += more
        parts += rest.parts
    shots = attack.shots if attack else 1
    who, lines = pay_for(who, parts, end, roller.die, reserve=use.reserve, drawn=drawn, shots=shots)
    check = None
    if power.roll and not use.no_roll:
        check = make_required_roll(who, power.roll, active, use.modifier + who.boost, roller, high=high)
        who = replace(who, boost=0)
    attack_roll_says_it_all = attack and use.targets and not (check or rest or power.delay.waits)
    if attack_roll_says_it_all:
        return Started(who, lines, check)
    return Started(who, [_opening(who, power, end, check, worked=works(power, check)), *lines], check)


def after_roll(who: Combatant, power: Power, use: Use, check: Check | None, roller: Roller) -> Outcome:
    """Any mishap, its Concentration and its Side Effects."""
    lines, times = [], {"always"}
    if check and not check.success:
        times.add("failure")
        who = replace(who, tried=(*who.tried, power.id))
        if power.roll and power.roll.on_failure:
            jam = Jam(power=power.id, burnt_out=power.roll.on_failure == "burns-out")
            who = who.under(jam)
            lines.append(line_hiding_npc(who, f"{power.name} is {jam.label.lower()}."))
    if power.concentration != "full":
        who = replace(who, concentration=power.concentration)
    if not power.stays_on:
        times.add("ending")
    due = [each for each in power.side_effects if each.when in times]
    who, suffered = suffer(who, due, active_of_whole(who, power, use), roller)
    return who, lines + suffered


def own_roll(power: Power | None, partner: Power) -> RequiredRoll | None:
    """What a Linked attack has to roll for itself. The parts of one compound Power share a roll."""
    shared = power and power.roll and partner.roll and partner.roll.other_parts
    return None if shared else partner.roll


def with_partners_rolled(
    who: Combatant, power: Power, attack: Attack, die: Die, *, high: bool
) -> tuple[Attack, list[LogLine]]:
    """Without each Linked attack that fails a roll of its own."""
    kept, lines = [], []
    for part in attack.linked:
        partner = power_behind(who, part)
        if roll := own_roll(power, partner):
            check = make_required_roll(who, roll, partner.active, 0, Roller(die), high=high)
            lines.append(_opening(who, partner, 0, check, worked=check.success))
            if not check.success:
                continue
        kept.append(part)
    return replace(attack, linked=tuple(kept)), lines


def with_power_on(who: Combatant, power: Power, use: Use, *, on_others: bool = False) -> tuple[Combatant, Running]:
    share, taken = share_used(who, power, use), {each.id for each in who.condition.on}
    names = (f"{source_of(who, power.id)}/{number}" for number in count(1))
    running = Running(
        id=next(name for name in names if name not in taken),
        power=power.id,
        share=share,
        upkeep=end_for_share(power.upkeep, share),
        reserve=use.reserve,
        remaining=power.lasts or None,
        phases=power.lasts_phases or None,
        on_others=on_others,
    )
    return who.with_condition(on=(*who.condition.on, running)), running
