"""An attack in a fight, in two stages with room for a card between them: the roll to hit, then the damage."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.fields import RefusedError
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import Damage
from rules.play.actions import acting, close_missed_attack
from rules.play.activation import pay_for, power_behind, source_of, switched_on
from rules.play.combatant import Combatant, Use
from rules.play.damage import (
    damage_against,
    dice_of,
    harm_of,
    hit_location,
    knockback,
    knockback_dice,
    takes_location,
    with_classes,
)
from rules.play.defending import conditions_to_judge, defending, roll_conditions
from rules.play.dice import THREE_DICE, Die, Roller, Throw, throw
from rules.play.effect_dice import effect_rolled
from rules.play.fight import (
    Fight,
    FightStep,
    LogLine,
    Pending,
    cut_off,
    line_hiding_npc,
    line_hiding_npc_numbers,
    public_line,
    update_combatant,
)
from rules.play.landing import land, target_of
from rules.play.lasting.recurring import Hit
from rules.play.success import Check

TO_HIT = "to hit"  # the name of the roll


def with_attack_dcv(who: Combatant, used: Attack, dcv: int = 0) -> Combatant:
    return replace(who, dcv_modifier=dcv or who.dcv_modifier, maneuver_dcv=used.dcv - who.figures.dcv)


def make_attack_roll(fight: Fight, attacker: str, used: Attack, use: Use, roller: Roller) -> FightStep:
    """For an attack that has been paid for, and whose action has been spent."""
    who, foe = fight[attacker], fight[use.targets[0]]
    rolled = roller.throw(TO_HIT, THREE_DICE).total
    # Armour is rolled for even on a miss, which a card may yet turn into a hit.
    conditions, armour_lines = roll_conditions(foe, used, roller, high=fight.high)
    against = defending(foe.figures, conditions)
    bonus = against.dmcv - foe.figures.dmcv if used.against_dmcv else against.dcv - foe.figures.dcv
    defense = foe.defends_with(mental=used.against_dmcv, ranged=used.ranged, foe=who.id, bonus=bonus)
    ocv = who.attacks_with(used, foe=foe.id, modifier=use.to_hit) - use.to_hit
    check = Check("attack", ocv, use.to_hit + who.boost, fight.high, defense, values=used.values).roll(rolled)
    result = "A hit." if check.success else "A miss."
    opening = f"{who.name} attacks {foe.name} with {used.name}, rolling {check.text}."
    line = LogLine(
        f"{opening} {used.values[1]} is {defense}. {result}",
        f"{who.name} attacks {foe.name}. {result}" if who.npc else f"{opening} {result}",
    )
    pending = Pending(
        attacker=attacker,
        target=foe.id,
        attack=used,
        check=check,
        extra_dc=use.extra_dc,
        use=use,
        conditions=conditions,
    )
    lines = [line, *armour_lines] if check.success else [line]
    return update_combatant(replace(fight, pending=pending), replace(who, boost=0), lines)


def use_maneuver(fight: Fight, combatant: str, maneuver: str, die: Die, *, dcv: int = 0) -> FightStep:
    """One that makes no Attack Roll, such as a Martial Dodge. It ends the Phase, and its DCV lasts until the next."""
    fight = close_missed_attack(fight)
    who = acting(fight, combatant, None)
    used = who.figures.attack(maneuver)
    if used.ocv is not None:
        raise RefusedError(f"{used.name} needs an Attack Roll.")
    who, end_lines = pay_for(with_attack_dcv(who, used, dcv), [used.id], used.end, die)
    line = line_hiding_npc_numbers(who, f"{who.name} uses a maneuver", f"{used.name}, DCV {who.defends_with()}")
    return update_combatant(fight, who, [line, *end_lines])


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
    return damage_against(pending.attack, target_of(fight[pending.target], pending.conditions), pending.extra_dc)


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
    metres = knockback(body, throw(knockback_dice(conditions), die).total, foe.figures.knockback_resistance)
    return line_hiding_npc(
        foe, f"{foe.name} is knocked back {metres}m." if metres else f"{foe.name} is not knocked back."
    )


def hit_of(who: Combatant, attack: Attack, use: Use) -> tuple[Combatant, Hit]:
    """With its user, who goes on paying for a Constant attack or for one that is maintained."""
    hit = Hit(
        attack=attack,
        by=who.name,
        by_npc=who.npc,
        source=source_of(who, attack.id),
        level=use.level,
        words=use.words,
        adjusting=use.adjusting,
    )
    if not (attack.on_hit.constant or attack.on_hit.maintained) or not who.able:
        return who, hit
    who, running = switched_on(who, power_behind(who, attack), use, on_others=True)
    return who, replace(hit, kept_by=running.id)


def roll_damage(
    fight: Fight,
    thrown: Throw,
    location_roll: int | None = None,
    *,
    special: int = 0,
    negation_die: Die | None = None,
    knockback_die: Die | None = None,
    knockback_conditions: Iterable[str] = (),
    conditions: Iterable[str] = (),
) -> FightStep:
    """`special` is as for `through_defenses`. Knockback is rolled only if it is given a die.

    Where more dice were thrown than Damage Negation leaves, `negation_die` gives the faces of those that count.
    `conditions` are those of `conditions_to_judge` that the GM says the attack meets.
    """
    pending, due = pending_hit(fight), damage_due(fight)
    attack, who, foe = pending.attack, fight[pending.attacker], fight[pending.target]
    met = (*pending.conditions, *(key for key in conditions if key in conditions_to_judge(foe.figures)))
    damage = damage_against(attack, target_of(foe, met), pending.extra_dc)
    if due is None or damage is None:
        raise RefusedError(f"{attack.name} has no dice of damage.")
    if thrown.dice != dice_of(due):
        raise RefusedError(f"The damage is {dice_of(due)}, not {thrown.dice}.")
    if damage.kind == "effect":
        dice, location_roll = f"{thrown} is {effect_rolled(attack, thrown)}.", None
    else:
        rolled = harm_of(due, thrown, location_roll)
        dice = f"{thrown} is {rolled.stun} STUN and {rolled.body} BODY."
    negated = ""
    if dice_of(damage) != thrown.dice:
        if negation_die is None:
            raise RefusedError("Damage Negation needs to be told which dice count.")
        thrown = throw(dice_of(damage), negation_die)
        negated = f"Damage Negation leaves {thrown}. "

    who, hit = hit_of(who, attack, pending.use or Use(power=attack.id))
    hit = replace(hit, location=location_roll, special=special, conditions=met)
    after, taken, later = land(foe, hit, damage, thrown)
    if foe.status.stunned and (after.status.stun < foe.status.stun or after.status.body < foe.status.body):
        after = replace(after, hurt_at=fight.now)
    where = f" in the {hit_location(location_roll).name}" if location_roll and takes_location(damage) else ""
    lines = [_hit_line(who, foe, where, dice, negated + taken), *later]
    if knockback_die and damage.does_body:
        body = harm_of(damage, thrown, location_roll).body
        lines.append(_knocked_back(pending, foe, body, knockback_die, knockback_conditions))
    fight, log = update_combatant(replace(fight, pending=None).with_combatant(who), after, lines)
    # Where nothing took hold, there is nothing to keep up.
    fight, stopped = cut_off(fight, set(), {hit.kept_by} - {""})
    return FightStep(fight, (*log, *stopped))


def overrule(fight: Fight, *, hit: bool) -> FightStep:
    """The GM decides the attack under way, whatever the dice or a card said."""
    if not fight.pending:
        raise RefusedError("No attack is under way.")
    pending = replace(fight.pending, check=replace(fight.pending.check, forced=hit))
    return FightStep(replace(fight, pending=pending), (public_line(f"The GM rules it a {'hit' if hit else 'miss'}."),))
