"""An attack in a fight, in two stages with room for a card between them: the roll to hit, then the damage."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.fields import RefusedError
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import Damage
from rules.play.condition import hurt
from rules.play.damage import (
    damage_against,
    dice_of,
    harm_of,
    hit_location,
    knockback,
    knockback_dice,
    takes_location,
    through_defenses,
    with_classes,
)
from rules.play.dice import Die, Throw, throw
from rules.play.effect_dice import effect_rolled, effect_taken
from rules.play.fight import (
    Combatant,
    Fight,
    FightStep,
    LogLine,
    Pending,
    line_hiding_npc,
    line_hiding_npc_numbers,
    public_line,
    update_combatant,
)
from rules.play.success import Check
from rules.play.turn import acting, close_missed_attack, paying_for


def _with_attack_dcv(who: Combatant, used: Attack, dcv: int) -> Combatant:
    return replace(who, dcv_modifier=dcv or who.dcv_modifier, maneuver_dcv=used.dcv - who.fighter.dcv)


def roll_to_hit(
    fight: Fight,
    attacker: str,
    attack: str,
    target: str,
    rolled: int,
    die: Die,
    *,
    modifier: int = 0,
    extra_dc: int = 0,
    dcv: int = 0,
    reserve: str = "",
) -> FightStep:
    """`rolled` is the 3d6. It ends the Phase and pays the END and any Charge; `die` is for END that is not there.

    `dcv` is added to the attacker's until their next Phase, as from levels or a maneuver. 0 keeps what was set.
    """
    fight = close_missed_attack(fight)
    who, foe = acting(fight, attacker, None), fight[target]
    used = who.fighter.attack(attack)
    if used.ocv is None:
        raise RefusedError(f"{used.name} makes no Attack Roll.")
    if attacker == target:
        raise RefusedError("Choose someone else as the target.")
    defense = foe.defends_with(mental=used.against_dmcv)
    check = Check("attack", used.ocv, modifier + who.boost, fight.high, defense, values=used.values).roll(rolled)
    who, end_lines = paying_for(_with_attack_dcv(replace(who, boost=0), used, dcv), used, die, reserve)
    result = "A hit." if check.success else "A miss."
    opening = f"{who.name} attacks {foe.name} with {used.name}, rolling {check.text}."
    line = LogLine(
        f"{opening} {used.values[1]} is {defense}. {result}",
        f"{who.name} attacks {foe.name}. {result}" if who.npc else f"{opening} {result}",
    )
    pending = Pending(attacker=attacker, target=target, attack=used, check=check, extra_dc=extra_dc)
    return update_combatant(replace(fight, pending=pending), who, [line, *end_lines])


def use_maneuver(fight: Fight, combatant: str, maneuver: str, die: Die, *, dcv: int = 0) -> FightStep:
    """One that makes no Attack Roll, such as a Martial Dodge. It ends the Phase, and its DCV lasts until the next."""
    fight = close_missed_attack(fight)
    who = acting(fight, combatant, None)
    used = who.fighter.attack(maneuver)
    if used.ocv is not None:
        raise RefusedError(f"{used.name} needs an Attack Roll.")
    who, end_lines = paying_for(_with_attack_dcv(who, used, dcv), used, die)
    return update_combatant(
        fight,
        who,
        [
            line_hiding_npc_numbers(who, f"{who.name} uses a maneuver", f"{used.name}, DCV {who.defends_with()}"),
            *end_lines,
        ],
    )


def pending_hit(fight: Fight) -> Pending:
    if not fight.pending:
        raise RefusedError("No attack is waiting for its damage.")
    if not fight.pending.check.success:
        raise RefusedError("The attack missed.")
    return fight.pending


def damage_due(fight: Fight) -> Damage | None:
    """What to roll now. None: there is no hit, or the attack has no dice and is simply dropped.

    A player rolls every die against an NPC, since the number left would give its Damage Negation away.
    """
    pending = fight.pending
    if not pending or not pending.check.success:
        return None
    if fight[pending.target].npc and not fight[pending.attacker].npc:
        return with_classes(pending.attack, pending.extra_dc)
    return damage_against(pending.attack, fight[pending.target].fighter, pending.extra_dc)


def drop_attack(fight: Fight) -> FightStep:
    """Close the attack with no damage."""
    if not fight.pending:
        raise RefusedError("No attack is under way.")
    return FightStep(
        replace(fight, pending=None), (public_line(f"{fight[fight.pending.attacker].name}'s attack is over."),)
    )


def _hit_line(who: Combatant, foe: Combatant, where: str, rolled: str, taken: str) -> LogLine:
    """Players see neither what an NPC rolled nor how much got through to an NPC."""
    struck = f"{foe.name} is hit{where}."
    public = [struck, "" if who.npc else rolled, "" if foe.npc else taken]
    return LogLine(f"{struck} {rolled} {taken}".strip(), " ".join(filter(None, public)))


def _knocked_back(pending: Pending, foe: Combatant, body: int, die: Die, conditions: Iterable[str]) -> LogLine:
    """Players do not see how far an NPC goes, as that would give away its Knockback Resistance."""
    conditions = list(conditions)
    if pending.attack.damage and pending.attack.damage.kind == "killing":
        conditions.append("killing")
    if pending.attack.source == "maneuver":
        conditions.append("martial-maneuver")
    metres = knockback(body, throw(knockback_dice(conditions), die).total, foe.fighter.knockback_resistance)
    return line_hiding_npc(
        foe, f"{foe.name} is knocked back {metres}m." if metres else f"{foe.name} is not knocked back."
    )


def roll_damage(
    fight: Fight,
    thrown: Throw,
    location_roll: int | None = None,
    *,
    special: int = 0,
    negation_die: Die | None = None,
    knockback_die: Die | None = None,
    knockback_conditions: Iterable[str] = (),
) -> FightStep:
    """`special` is as for `through_defenses`. Knockback is rolled only if it is given a die.

    Where more dice were thrown than Damage Negation leaves, `negation_die` gives the faces of those that count.
    """
    pending, due = pending_hit(fight), damage_due(fight)
    attack, who, foe = pending.attack, fight[pending.attacker], fight[pending.target]
    damage = damage_against(attack, foe.fighter, pending.extra_dc)
    if due is None or damage is None:
        raise RefusedError(f"{attack.name} has no dice of damage.")
    if thrown.dice != dice_of(due):
        raise RefusedError(f"The damage is {dice_of(due)}, not {thrown.dice}.")
    fight = replace(fight, pending=None)
    if damage.kind == "effect":
        dice = f"{thrown} is {effect_rolled(attack, thrown)}."
        line = _hit_line(who, foe, "", dice, effect_taken(attack, damage, thrown, foe.fighter, special))
        return FightStep(fight, (line, public_line("The GM applies the effect.")))

    rolled, negated = harm_of(due, thrown, location_roll), ""
    dice = f"{thrown} is {rolled.stun} STUN and {rolled.body} BODY."
    if dice_of(damage) != thrown.dice:
        if negation_die is None:
            raise RefusedError("Damage Negation needs to be told which dice count.")
        thrown = throw(dice_of(damage), negation_die)
        rolled, negated = harm_of(damage, thrown, location_roll), f"Damage Negation leaves {thrown}. "
    taken = through_defenses(damage, thrown, foe.fighter, location_roll, special)
    after = replace(foe, condition=hurt(foe.condition, foe.fighter, taken))
    where = f" in the {hit_location(location_roll).name}" if location_roll and takes_location(damage) else ""
    through = (
        f"{negated}{taken.stun} STUN and {taken.body} BODY get through, leaving STUN {after.status.stun} "
        f"and BODY {after.status.body}."
    )
    lines = [_hit_line(who, foe, where, dice, through)]
    if knockback_die and damage.does_body:
        lines.append(_knocked_back(pending, foe, rolled.body, knockback_die, knockback_conditions))
    return update_combatant(fight, after, lines)


def overrule(fight: Fight, *, hit: bool) -> FightStep:
    """The GM decides the attack under way, whatever the dice or a card said."""
    if not fight.pending:
        raise RefusedError("No attack is under way.")
    pending = replace(fight.pending, check=replace(fight.pending.check, forced=hit))
    return FightStep(replace(fight, pending=pending), (public_line(f"The GM rules it a {'hit' if hit else 'miss'}."),))
