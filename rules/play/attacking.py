"""An attack in a fight, in two stages with room for a card between them: the roll to hit, then the damage."""

from collections.abc import Iterable
from dataclasses import replace

from rules.attacks.damage import Damage
from rules.fields import MAX_LEVELS, RefusedError
from rules.play.condition import hurt, use_charge
from rules.play.damage import (
    damage_against,
    dice_of,
    harm_of,
    hit_location,
    knockback,
    knockback_dice,
    takes_location,
    through_defenses,
)
from rules.play.dice import Die, Throw, throw
from rules.play.fight import Fight, Line, Pending, Step, changed, said, told
from rules.play.success import Check
from rules.play.turn import acting, paying, settled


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
) -> Step:
    """`rolled` is the 3d6. It ends the Phase and pays the END and any Charge; `die` is for END that is not there."""
    fight = settled(fight)
    who, foe = acting(fight, attacker, None), fight[target]
    used = who.fighter.attack(attack)
    if used.ocv is None:
        raise RefusedError(f"{used.name} makes no Attack Roll.")
    if attacker == target:
        raise RefusedError("Choose someone else as the target.")
    if max(abs(modifier), abs(extra_dc)) > MAX_LEVELS:
        raise RefusedError(f"A modifier can be at most {MAX_LEVELS:,} either way.")
    dcv = foe.defends_with(mental=used.against_dmcv)
    check = Check("attack", used.ocv, modifier + who.boost, fight.high, dcv).roll(rolled)
    condition = use_charge(who.condition, who.fighter, attack)
    who = replace(who, condition=condition, boost=0, dcv_modifier=used.dcv - who.fighter.dcv)
    who, burning = paying(who, used.end, die)
    result = "A hit." if check.success else "A miss."
    opening = f"{who.name} attacks {foe.name} with {used.name}, rolling {check.text}."
    line = Line(
        f"{opening} {'DMCV' if used.against_dmcv else 'DCV'} is {dcv}. {result}",
        f"{who.name} attacks {foe.name}. {result}" if who.npc else f"{opening} {result}",
    )
    pending = Pending(attacker=attacker, target=target, attack=used, check=check, extra_dc=extra_dc)
    return changed(replace(fight, pending=pending), who, [line, *burning])


def use_maneuver(fight: Fight, combatant: str, maneuver: str, die: Die) -> Step:
    """One that makes no Attack Roll, such as a Martial Dodge. It ends the Phase, and its DCV lasts until the next."""
    fight = settled(fight)
    who = acting(fight, combatant, None)
    used = who.fighter.attack(maneuver)
    if used.ocv is not None:
        raise RefusedError(f"{used.name} needs an Attack Roll.")
    who, burning = paying(replace(who, dcv_modifier=used.dcv - who.fighter.dcv), used.end, die)
    return changed(fight, who, [told(who, f"{who.name} uses a maneuver", f"{used.name}, DCV {used.dcv}"), *burning])


def pending_hit(fight: Fight) -> Pending:
    if not fight.pending:
        raise RefusedError("No attack is waiting for its damage.")
    if not fight.pending.check.success:
        raise RefusedError("The attack missed.")
    return fight.pending


def damage_due(fight: Fight) -> Damage | None:
    """What to roll now. None: there is no hit, or the attack has no dice and is simply dropped."""
    pending = fight.pending
    if not pending or not pending.check.success:
        return None
    return damage_against(pending.attack, fight[pending.target].fighter, pending.extra_dc)


def drop_attack(fight: Fight) -> Step:
    """Close the attack with no damage."""
    if not fight.pending:
        raise RefusedError("No attack is under way.")
    return Step(replace(fight, pending=None), (said(f"{fight[fight.pending.attacker].name}'s attack is over."),))


def roll_damage(
    fight: Fight,
    thrown: Throw,
    location_roll: int | None = None,
    *,
    special: int = 0,
    knockback_die: Die | None = None,
    knockback_conditions: Iterable[str] = (),
) -> Step:
    """`special` is as for `through_defenses`. Knockback is rolled only if it is given a die."""
    pending, damage = pending_hit(fight), damage_due(fight)
    who, foe = fight[pending.attacker], fight[pending.target]
    if damage is None:
        raise RefusedError(f"{pending.attack.name} has no dice of damage.")
    if thrown.dice != dice_of(damage):
        raise RefusedError(f"The damage is {dice_of(damage)}, not {thrown.dice}.")
    fight = replace(fight, pending=None)
    if damage.kind == "effect":
        counted = "" if thrown.count is None else f", counting {thrown.count} BODY"
        text = f"{pending.attack.name} rolls {thrown}{counted}. The GM applies it to {foe.name}."
        return Step(fight, (Line(text, "" if who.npc else text),))

    rolled = harm_of(damage, thrown, location_roll)
    taken = through_defenses(damage, thrown, foe.fighter, location_roll, special)
    after = replace(foe, condition=hurt(foe.condition, foe.fighter, taken))
    where = f" in the {hit_location(location_roll).name}" if location_roll and takes_location(damage) else ""
    struck = f"{foe.name} is hit{where}."
    dice = f" {thrown} is {rolled.stun} STUN and {rolled.body} BODY."
    through = (
        f" {taken.stun} STUN and {taken.body} BODY get through, leaving STUN {after.status.stun} "
        f"and BODY {after.status.body}."
    )
    lines = [Line(struck + dice + through, struck + dice * (not who.npc) + through * (not foe.npc))]
    if knockback_die and rolled.body:
        conditions = [*knockback_conditions, *["killing"] * (damage.kind == "killing")]
        conditions += ["martial-maneuver"] * (pending.attack.source == "maneuver")
        against = throw(knockback_dice(conditions), knockback_die).total
        metres = knockback(rolled.body, against, foe.fighter.knockback_resistance)
        lines.append(said(f"{foe.name} is knocked back {metres}m." if metres else f"{foe.name} is not knocked back."))
    return changed(fight, after, lines)


def overrule(fight: Fight, *, hit: bool) -> Step:
    """The GM decides the attack under way, whatever the dice or a card said."""
    if not fight.pending:
        raise RefusedError("No attack is under way.")
    pending = replace(fight.pending, check=replace(fight.pending.check, forced=hit))
    return Step(replace(fight, pending=pending), (said(f"The GM rules it a {'hit' if hit else 'miss'}."),))
