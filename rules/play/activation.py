"""Starting a Power: whether it can be, its room in a Multipower, its cost and its roll. Nothing here spends a Phase."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from rules.core.fields import RefusedError
from rules.core.rounding import round_cost
from rules.effects.attacks.attack import Attack
from rules.effects.powers.power import Power, RequiredRoll
from rules.play.actions import paying
from rules.play.combatant import Combatant, Use
from rules.play.condition import Running
from rules.play.defending import roll_needed
from rules.play.dice import THREE_DICE, Die, Roller
from rules.play.fight import LogLine, Outcome, line_hiding_npc
from rules.play.figures import adjusted_share
from rules.play.lasting.states import Jam
from rules.play.side_effects import suffer
from rules.play.slots import claims, multipower_slot, points_free, slots_of, unprepared
from rules.play.success import Check
from rules.play.supplies import charges_for, draw_on, use_charge

REQUIRED_ROLL = "required"  # the name of the roll


def power_behind(who: Combatant, attack: Attack) -> Power:
    """A punch or a maneuver has no terms to meet."""
    plain = Power(id=attack.id, name=attack.name, does="attack", parts=(attack.id,))
    return who.fighter.powers_by_id.get(attack.id, plain)


def power_called(who: Combatant, key: str) -> Power:
    return who.fighter.powers_by_id.get(key) or power_behind(who, who.figures.attack(key))


def source_of(who: Combatant, power: str) -> str:
    """The same in every fight, and different for each copy of an NPC."""
    return f"{who.ref}/{who.name}/{power}"


def _partner_is_off(who: Combatant, power: Power) -> Power | None:
    """Of a Linked Power. A partner that is an attack is for the AttackChoice to bring."""
    on = {each.id for _, each in who.running}
    partners = [each for each in who.fighter.powers if {each.id, *each.parts}.intersection(power.linked_to)]
    lasting = [each for each in partners if each.does == "switch" and power.id not in each.linked_to]
    return lasting[0] if lasting and not any(each.id in on for each in lasting) else None


def why_not_usable(who: Combatant, power: Power) -> str:
    """Empty if nothing stands in the way but, perhaps, its cost or the moment."""
    condition = who.condition
    if power.does == "passive":
        return f"{power.name} is always at work."
    if power.does == "switch" and any(each.power == power.id and not each.granted for each in condition.on):
        return f"{power.name} is on already."
    if power.slot and any(each.id == power.id for each in unprepared(who.fighter, condition)):
        return f"{power.name} is not prepared."
    if jam := next((each for each in condition.lasting.jams if each.power == power.id), None):
        return f"{power.name} is {jam.label.lower()}."
    if not adjusted_share(who.fighter, condition, power):
        return f"{power.name} has been Drained away."
    if power.free_limbs and any(not each.against_ego for each in condition.lasting.entangles):
        return f"{power.name} needs Gestures, and {who.name} is Entangled."
    if power.id in who.tried:
        return f"{power.name} has failed in this Phase, and can be tried again in the next."
    if power.linked_to and (partner := _partner_is_off(who, power)):
        return f"{power.name} is Linked to {partner.name}, which is off."
    return ""


def share_used(who: Combatant, power: Power, use: Use) -> Fraction:
    """Less than 1 only for a variable slot, which takes the points asked for or else all that are free."""
    slot = multipower_slot(who.fighter, power)
    if not slot or not slot.variable or not slot.claim:
        return Fraction(1)
    if use.points is not None:
        if not 1 <= use.points <= slot.claim:
            raise RefusedError(f"{power.name} can take from 1 to {slot.claim} points.")
        return Fraction(use.points, slot.claim)
    free = points_free(who.fighter, claims(who.fighter, who.condition, who.claimed), slot)
    return Fraction(free, slot.claim) if 0 < free < slot.claim and not use.make_room else Fraction(1)


def with_room_for(who: Combatant, power: Power, use: Use, share: Fraction) -> Combatant:
    """With its points claimed. To make room, the slots that have been on longest stop."""
    if not (slot := multipower_slot(who.fighter, power)):
        return who
    wanted, others = int(slot.claim * share), slots_of(who.fighter, slot.framework).keys() - {slot.id, *who.claimed}
    stoppable = [
        running for running, each in who.running if each.slot and each.slot.id in others and not running.granted
    ]
    while (free := points_free(who.fighter, claims(who.fighter, who.condition, who.claimed), slot)) < wanted:
        if not (use.make_room and stoppable):
            mend = "Switch another slot off first." if stoppable else "Its points can be moved again next Phase."
            raise RefusedError(f"{power.name} takes {wanted} points, and {slot.framework_name} has {free} free. {mend}")
        stopped = stoppable.pop(0)
        who = who.with_condition(on=tuple(each for each in who.condition.on if each is not stopped))
    return replace(who, claimed=who.claimed | {slot.id: wanted})


def sized(end: int, share: Fraction) -> int:
    return max(1, round_cost(end * share)) if end else 0


def pay_for(
    who: Combatant, abilities: Iterable[str], end: int, die: Die, *, reserve: str = "", drawn: int = 0, shots: int = 1
) -> Outcome:
    """A Charge a shot from each supply of those abilities, and the END, of which `reserve` gives `drawn`."""
    condition = before = who.condition
    for ability in {charges_for(who.fighter, each): each for each in abilities}.values():
        condition = use_charge(condition, who.fighter, ability, shots)
    if drawn := drawn if reserve else 0:
        condition = draw_on(condition, who.fighter, reserve, drawn)
    who, lines = paying(who if condition is before else replace(who, condition=condition), end - drawn, die)
    for key in (key for key in condition.unloaded if key not in before.unloaded):
        lines.append(
            line_hiding_npc(who, f"That empties a clip of {who.fighter.charges[key].name}: {who.name} has to reload.")
        )
    return who, lines


def make_required_roll(
    who: Combatant, roll: RequiredRoll, active: int, modifier: int, roller: Roller, *, high: bool
) -> Check:
    if (needed := roll_needed(roll, who.figures, active)) is None:
        raise RefusedError(f"That takes a roll with {roll.name}, which {who.name} does not have.")
    return Check(roll.kind, needed, modifier, high).roll(roller.throw(REQUIRED_ROLL, THREE_DICE).total)


def active_in_use(who: Combatant, power: Power, share: Fraction) -> int:
    return int(power.active * share * adjusted_share(who.fighter, who.condition, power))


class Activation(NamedTuple):
    who: Combatant
    lines: list[LogLine]
    worked: bool


def _opening(who: Combatant, power: Power, end: int, check: Check | None, *, worked: bool) -> LogLine:
    verb = power.verb.lower()
    cost = f" for {end} END" if end else ""
    rolled = f", rolling {', '.join(filter(None, (power.roll.name, check.text)))}" if power.roll and check else ""
    failed = "" if worked else " It fails."
    whole = f"{who.name} {verb}s {power.name}{cost}{rolled}.{failed}"
    return LogLine(
        whole, f"{who.name} {verb}s {'a spell' if power.spell else 'something'}.{failed}" if who.npc else whole
    )


def activate(
    who: Combatant, power: Power, use: Use, roller: Roller, *, attack: Attack | None = None, high: bool = False
) -> Activation:
    """Pay for it, make its roll, and suffer its Side Effects. An `attack` is as chosen, and carries its own END."""
    if cause := why_not_usable(who, power):
        raise RefusedError(cause)
    share = share_used(who, power, use)
    who, active = with_room_for(who, power, use, share), active_in_use(who, power, share)
    if attack:
        together = (attack, *attack.linked)
        end, drawn, parts = attack.total_end, sum(each.power_end for each in together), [each.id for each in together]
    else:
        end = drawn = sized(power.end, share * adjusted_share(who.fighter, who.condition, power))
        parts = list(power.parts)
    who, lines = pay_for(
        who, parts, end, roller.die, reserve=use.reserve, drawn=drawn, shots=attack.shots if attack else 1
    )
    check, mishap = None, power.roll.on_failure if power.roll else ""
    if power.roll and not use.no_roll:
        check = make_required_roll(who, power.roll, active, use.modifier + who.boost, roller, high=high)
        who = replace(who, boost=0)
    failed = check is not None and not check.success
    worked = not failed or mishap == "burns-out"
    if check or not attack or power.delay.waits or not use.targets:  # otherwise the Attack Roll's line says it all
        lines.insert(0, _opening(who, power, end, check, worked=worked))
    if failed:
        who = replace(who, tried=(*who.tried, power.id))
    if failed and mishap:
        who = who.under(jam := Jam(power=power.id, burnt_out=mishap == "burns-out"))
        lines.append(line_hiding_npc(who, f"{power.name} is {jam.label.lower()}."))
    if power.concentration != "full":
        who = replace(who, concentration=power.concentration)
    times = ["always", *(["failure"] if failed else []), *([] if power.stays_on else ["ending"])]
    who, suffered = suffer(who, [each for each in power.side_effects if each.when in times], active, roller)
    return Activation(who, lines + suffered, worked)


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


def switched_on(who: Combatant, power: Power, use: Use, *, on_others: bool = False) -> tuple[Combatant, Running]:
    share, taken = share_used(who, power, use), {each.id for each in who.condition.on}
    names = (f"{source_of(who, power.id)}/{number}" for number in count(1))
    running = Running(
        id=next(name for name in names if name not in taken),
        power=power.id,
        share=share,
        upkeep=sized(power.upkeep, share),
        reserve=use.reserve,
        remaining=power.lasts or None,
        phases=power.lasts_phases or None,
        on_others=on_others,
    )
    return who.with_condition(on=(*who.condition.on, running)), running
