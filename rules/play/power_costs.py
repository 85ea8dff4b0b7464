"""What using a Power takes: its room in a Multipower, its END and its Charges."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from rules.core.fields import RefusedError
from rules.core.rounding import round_cost
from rules.effects.powers.power import Power
from rules.play.actions import paying
from rules.play.combatant import Combatant, Use
from rules.play.dice import Die
from rules.play.fight import Outcome, line_hiding_npc
from rules.play.figures import adjusted_share
from rules.play.slots import claims, multipower_slot, points_free, slots_of
from rules.play.supplies import charges_for, draw_on, use_charge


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
    wanted = int(slot.claim * share)
    others = slots_of(who.fighter, slot.framework).keys() - {slot.id, *who.claimed}
    stoppable = [
        running.id for running, each in who.running if each.slot and each.slot.id in others and not running.granted
    ]
    while (free := points_free(who.fighter, claims(who.fighter, who.condition, who.claimed), slot)) < wanted:
        if not (use.make_room and stoppable):
            mend = "Switch another slot off first." if stoppable else "Its points can be moved again next Phase."
            raise RefusedError(f"{power.name} takes {wanted} points, and {slot.framework_name} has {free} free. {mend}")
        who = who.switched_off(stoppable.pop(0))
    return replace(who, claimed=who.claimed | {slot.id: wanted})


def end_for_share(end: int, share: Fraction) -> int:
    return max(1, round_cost(end * share)) if end else 0


def pay_for(
    who: Combatant, abilities: Iterable[str], end: int, die: Die, *, reserve: str = "", drawn: int = 0, shots: int = 1
) -> Outcome:
    """A Charge a shot from each supply of those abilities, and the END, of which `reserve` gives `drawn`."""
    if drawn and not reserve and not who.fighter.has("end"):
        raise RefusedError(f"That takes {drawn} END, which {who.name} can draw only from an Endurance Reserve.")
    condition = before = who.condition
    one_for_each_supply = {charges_for(who.fighter, each): each for each in abilities}
    for ability in one_for_each_supply.values():
        condition = use_charge(condition, who.fighter, ability, shots)
    if reserve and drawn:
        condition = draw_on(condition, who.fighter, reserve, drawn)
        end -= drawn
    if condition is not before:
        who = replace(who, condition=condition)
    who, lines = paying(who, end, die)
    for key in (key for key in condition.unloaded if key not in before.unloaded):
        lines.append(
            line_hiding_npc(who, f"That empties a clip of {who.fighter.charges[key].name}: {who.name} has to reload.")
        )
    return who, lines


def active_in_use(who: Combatant, power: Power, share: Fraction) -> int:
    return int(power.active * share * adjusted_share(who.fighter, who.condition, power))


def end_to_start(who: Combatant, power: Power, use: Use) -> int:
    """For one that is no attack."""
    return end_for_share(power.end, share_used(who, power, use) * adjusted_share(who.fighter, who.condition, power))


def active_of_whole(who: Combatant, power: Power, use: Use) -> int:
    """What its Side Effects are a share of: with the other parts that share its roll."""
    return active_in_use(who, power, share_used(who, power, use)) + (power.roll.other_parts if power.roll else 0)
