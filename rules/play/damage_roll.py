"""One roll of damage, landing on everyone that the attack struck."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.fields import RefusedError
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import Damage
from rules.play.activation import with_power_on
from rules.play.combatant import Combatant, Use
from rules.play.damage import (
    damage_against,
    dice_of,
    harm_of,
    hit_location,
    thinned,
    total_rolled,
    with_multiplier,
)
from rules.play.defending import conditions_to_judge
from rules.play.dice import Die, Throw, throw
from rules.play.effect_dice import effect_rolled
from rules.play.fight import Fight, FightStep, LogLine, cut_off, update_combatant
from rules.play.hits import damage_due, moved_on, pending_hit
from rules.play.impact import knock_back, recoil
from rules.play.landing import land, target_of
from rules.play.lasting.recurring import Hit
from rules.play.pending import Caught
from rules.play.usable import power_behind, source_of
from rules.play.wrestling import maneuver_lands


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
    who, running = with_power_on(who, power_behind(who, attack), use, on_others=True)
    return who, replace(hit, kept_by=running.id)


def _dice_text(attack: Attack, due: Damage, thrown: Throw, location_roll: int | None) -> str:
    if due.kind == "effect":
        return f"{thrown} is {effect_rolled(attack, thrown)}."
    rolled = harm_of(due, thrown, location_roll)
    notes = ["which counts as 1"] if thrown.total < total_rolled(thrown.dice, thrown.total) else []
    if due.rolled_multiplier:
        notes.append(f"with a STUN multiplier of {due.rolled_multiplier}")
    aside = f", {', '.join(notes)}," if notes else ""
    return f"{thrown}{aside} is {rolled.stun} STUN and {rolled.body} BODY."


def _land_on(
    fight: Fight, caught: Caught, hit: Hit, damage: Damage, thrown: Throw, rolled: str, left: str
) -> FightStep:
    """Players see neither what an NPC `rolled` nor how much got through to one. What is `left` tells of both."""
    foe = fight[caught.id]
    after, taken, later = land(foe, hit, damage, thrown, conscious=caught.conscious)
    if foe.status.stunned and after.status.is_hurt_since(foe.status):
        after = replace(after, hurt_at=fight.now)
    where = f" in the {hit_location(hit.location).name}" if hit.location and foe.figures.has_hit_locations else ""
    where += f", {caught.metres}m from the middle" if caught.metres else ""
    struck = f"{foe.name} is hit{where}."
    public = (struck, "" if hit.by_npc else rolled, "" if hit.by_npc or foe.npc else left, "" if foe.npc else taken)
    line = LogLine(" ".join(filter(None, (struck, rolled, left, taken))), " ".join(filter(None, public)))
    return update_combatant(fight, after, [line, *later])


def _after_negation(damage: Damage, thrown: Throw, kept: list[int], negation_die: Die | None) -> Throw:
    """`kept` grows with the faces drawn, so that everyone in an area meets the same dice."""
    dice = dice_of(damage)
    if dice == thrown.dice:
        return thrown
    if negation_die is None:
        raise RefusedError("Damage Negation needs to be told which dice count.")
    kept += [negation_die() for _ in range(dice.count - len(kept))]
    return throw(dice, iter(kept).__next__)


def roll_damage(
    fight: Fight,
    thrown: Throw,
    location_roll: int | None = None,
    *,
    multiplier: int = 0,
    special: int = 0,
    negation_die: Die | None = None,
    knockback_die: Die | None = None,
    knockback_conditions: Iterable[str] = (),
    conditions: Iterable[str] = (),
    stays_put: bool = False,
) -> FightStep:
    """`special` is as for `through_defenses`. Knockback is rolled only if it is given a die.

    An area has no Hit Location: its Killing Damage takes `multiplier`, the result of ½d6.
    Where more dice were thrown than Damage Negation leaves, `negation_die` gives the faces of those that count.
    `conditions` are those of `conditions_to_judge` that the GM says the attack meets.
    `stays_put` says that a Move Through did not shift its target, where no Knockback is rolled to tell.
    """
    pending, due = pending_hit(fight), damage_due(fight)
    if due is None or pending.attack.damage is None:
        raise RefusedError(f"{pending.attack.name} has no dice of damage.")
    if thrown.dice != dice_of(due):
        raise RefusedError(f"The damage is {dice_of(due)}, not {thrown.dice}.")
    attack = pending.attack
    judged, knockback_conditions = set(conditions), tuple(knockback_conditions)
    if attack.covers_area:
        attack = replace(attack, damage=with_multiplier(pending.attack.damage, multiplier))
        due = with_multiplier(due, multiplier)
    location_roll = location_roll if attack.takes_location else None
    rolled = _dice_text(attack, due, thrown, location_roll)
    if any(each.metres for each in pending.struck) and not thrown.faces:
        raise RefusedError("An Explosion loses its highest dice, so type each die as it fell.")

    if pending.to_come is None:
        everyone = (replace(each, conscious=not fight[each.id].status.knocked_out) for each in pending.caught)
        pending = replace(pending, caught=tuple(everyone))
    who, hit = hit_of(fight[pending.attacker], attack, pending.use or Use(power=attack.id))
    fight = fight.with_combatant(who)
    kept: list[int] = []
    lines: list[LogLine] = []
    for caught in pending.struck:
        foe = fight[caught.id]
        met = (*caught.conditions.get(attack.id, ()), *(judged & conditions_to_judge(foe.figures).keys()))
        damage = damage_against(attack, target_of(foe, met), pending.extra_dc) or due
        damage, counted = thinned(damage, _after_negation(damage, thrown, kept, negation_die), attack, caught.metres)
        cause = "Damage Negation leaves" if not caught.metres else "There it is"
        left = "" if counted is thrown else f"{cause} {counted}."
        landing = replace(hit, location=location_roll, special=special, conditions=met)
        fight, log = _land_on(fight, caught, landing, damage, counted, "" if lines else rolled, left)
        lines += log
        if knockback_die and attack.knockback_times:
            (fight, log), metres = knock_back(fight, foe.id, attack, counted, knockback_die, knockback_conditions)
            lines += log
            stays_put = not metres
    if attack.maneuver:
        fight, log = maneuver_lands(fight, who.id, pending.target, attack, None)
        fight, more = recoil(fight, who.id, attack, harm_of(due, thrown, location_roll), stays_put=stays_put)
        lines += [*log, *more]
    # Where nothing took hold, there is nothing to keep up.
    fight, stopped = cut_off(fight, set(), {hit.kept_by} - {""})
    return FightStep(moved_on(fight, pending), (*lines, *stopped))
