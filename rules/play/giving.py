"""What a Power that is no attack does once it has worked: it switches on, heals, aids, or is left to the GM."""

from dataclasses import replace
from fractions import Fraction

from rules.effects.attacks.damage import POINTS_PER_DC, points_of, with_more_points
from rules.effects.powers.adjuster import Adjuster
from rules.effects.powers.power import Power
from rules.play.activation import with_power_on
from rules.play.adjusting import AdjustmentPoints, adjust, heal_simply, is_simplified
from rules.play.combatant import Combatant, Use
from rules.play.companions.calling import call
from rules.play.damage import Harm, body_counted, dice_of
from rules.play.dice import Dice, Roller
from rules.play.fight import Fight, FightStep, LogLine, line_hiding_npc, public_line, update_combatant
from rules.play.figures import adjusted_share
from rules.play.power_costs import share_used
from rules.play.usable import source_of

EFFECT = "effect"  # the name of the roll


def adjustment_dice(who: Combatant, power: Power, use: Use) -> dict[str, tuple[Adjuster, Dice]]:
    """By the name of the roll."""
    share = share_used(who, power, use) * adjusted_share(who.fighter, who.condition, power)
    found = {}
    for at, adjuster in enumerate(each for each in power.adjusters if each.change != "absorb"):
        dice = adjuster.dice
        if share != 1:
            none = replace(dice, dice=0, half_die=False, pips=0)
            dice = with_more_points(none, Fraction(points_of(dice, POINTS_PER_DC)) * share, POINTS_PER_DC)
        found[f"{EFFECT} {at + 1}" if at else EFFECT] = adjuster, dice_of(dice)
    return found


def _adjust_all(fight: Fight, who: Combatant, power: Power, use: Use, roller: Roller, kept_by: str) -> FightStep:
    lines: list[LogLine] = []
    for name, (adjuster, dice) in adjustment_dice(who, power, use).items():
        thrown = roller.throw(name, dice)
        points = AdjustmentPoints(
            adjuster=adjuster,
            rolled=thrown.total,
            most=dice.highest + dice.pips,
            source=source_of(who, power.id),
            by=who.name,
            kept_by=kept_by,
            chosen=use.adjusting,
        )
        for target in use.targets or (who.id,):
            if is_simplified(adjuster):
                after, said = heal_simply(fight[target], Harm(thrown.total, body_counted(thrown)), points)
            else:
                after, said = adjust(fight[target], points)
            opening, rolled = f"It works on {after.name}.", f"The dice are {thrown}."
            public = (opening, "" if who.npc else rolled, "" if after.npc else said)
            line = LogLine(f"{opening} {rolled} {said}".strip(), " ".join(filter(None, public)))
            fight, log = update_combatant(fight, after, [line])
            lines += log
    return FightStep(fight, tuple(lines))


def _without_earlier_use(who: Combatant, power: Power) -> Combatant:
    """A compound Power that also heals or aids can be used while it is on. That renews it, and adds nothing."""
    if not (power.changes or power.conditional or power.regeneration):
        return who
    return who.with_condition(on=tuple(each for each in who.condition.on if each.granted or each.power != power.id))


def _switch_on(fight: Fight, who: Combatant, power: Power, use: Use) -> tuple[FightStep, str]:
    """With the id of the user's Running Power."""
    others = [each for each in use.targets if each != who.id]
    granted = others if power.does == "switch" else []
    keeps_up_only = power.does == "attack" or (bool(granted) and who.id not in use.targets)
    who, running = with_power_on(_without_earlier_use(who, power), power, use, on_others=keeps_up_only)
    if keeps_up_only and granted and not power.grantor_pays:
        who = who.with_condition(on=(*who.condition.on[:-1], replace(running, upkeep=0)))
    upkeep = f", at {running.upkeep} END a Phase" if running.upkeep else ""
    fight, log = update_combatant(fight, who, [line_hiding_npc(who, f"{power.name} is on{upkeep}.")])
    # The roll, the Concentration and the slot stay with whoever granted it.
    lent = replace(power, slot=None, roll=None, concentrates_throughout=False, side_effects=(), text="")
    for target in granted:
        recipient = fight[target]
        own = replace(running, id=f"{running.id}/{recipient.id}", on_others=False, granted=lent, kept_by=running.id)
        own = replace(own, upkeep=0 if power.grantor_pays else running.upkeep, reserve="", remaining=None, phases=None)
        recipient = recipient.with_condition(on=(*recipient.condition.on, own))
        fight, more = update_combatant(fight, recipient, [public_line(f"It works on {recipient.name}.")])
        log += more
    return FightStep(fight, log), running.id


def take_effect(fight: Fight, combatant: str, power: Power, use: Use, roller: Roller) -> FightStep:
    """An attack comes here only when it is made at no one in the fight."""
    who = fight[combatant]
    kept_by = ""
    lines: list[LogLine] = []
    if power.stays_on:
        (fight, log), kept_by = _switch_on(fight, who, power, use)
        lines += log
    if power.calling:
        fight, log = call(fight, combatant, power, use, kept_by, roller)
        lines += log
    if power.does == "adjust":
        fight, log = _adjust_all(fight, who, power, use, roller, kept_by)
        lines += log
    elif not (power.calling or power.changes or power.conditional or power.adjusters or power.regeneration):
        on = ", ".join(fight[each].name for each in use.targets if each != who.id)
        told = " ".join(filter(None, (f"On {on}." if on else "", f"“{use.words}”" if use.words else "", power.text)))
        if told:
            lines.append(line_hiding_npc(who, told))
    return FightStep(fight, tuple(lines))
