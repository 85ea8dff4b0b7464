"""An attack that has hit: what is due to be rolled, and what it has left to do afterwards."""

from dataclasses import replace

from rules.core.fields import RefusedError
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import Damage
from rules.effects.attacks.reach import autofire_hits
from rules.play.attacking import open_attack
from rules.play.damage import (
    damage_against,
    with_classes,
)
from rules.play.dice import Roller
from rules.play.fight import Fight, FightStep, after_attack, public_line
from rules.play.landing import target_of
from rules.play.pending import Pending, first_of
from rules.play.wrestling import maneuver_lands


def pending_hit(fight: Fight) -> Pending:
    if not fight.pending:
        raise RefusedError("No attack is waiting for its damage.")
    if not fight.pending.check.success:
        raise RefusedError("The attack missed.")
    return fight.pending


def damage_due(fight: Fight) -> Damage | None:
    """What to roll now. None: there is no hit, or the attack has no dice and is left to `apply_maneuver`.

    A player rolls every die against an NPC, since the number left would give its Damage Negation away.
    """
    pending = fight.pending
    if not pending or not pending.check.success or not pending.struck:
        return None
    foe, conditions = fight[pending.target], pending.caught[0].conditions.get(pending.attack.id, ())
    if pending.attack.covers_area or (foe.npc and not fight[pending.attacker].npc):
        return with_classes(pending.attack, pending.extra_dc)
    return damage_against(pending.attack, target_of(foe, conditions), pending.extra_dc)


def further_hits(attack: Attack, hits: int) -> tuple[Attack, ...]:
    """After the first, of so many from Autofire. Linked attacks cover what it covers."""
    return (attack,) * (hits - 1) + tuple(replace(each, area=attack.area) for each in attack.linked)


def hits_to_come(pending: Pending) -> tuple[Attack, ...]:
    if pending.to_come is not None:
        return pending.to_come
    return further_hits(pending.attack, autofire_hits(pending.check.margin, pending.attack.shots))


def _closed(fight: Fight, pending: Pending) -> Fight:
    return after_attack(replace(fight, pending=first_of(pending.others), open_roll=None), pending)


def moved_on(fight: Fight, pending: Pending) -> Fight:
    """To its next hit, or to its end."""
    if not (to_come := hits_to_come(pending)):
        return _closed(fight, pending)
    extra_dc = pending.extra_dc if to_come[0].id == pending.attack.id else 0
    check = replace(pending.check, resolved=True)
    pending = replace(pending, attack=to_come[0], to_come=to_come[1:], extra_dc=extra_dc, check=check)
    return replace(fight, pending=pending, open_roll=None)


def drop_attack(fight: Fight) -> FightStep:
    """Close the attack with no damage, or no more."""
    pending = open_attack(fight)
    return FightStep(_closed(fight, pending), (public_line(f"{fight[pending.attacker].name}'s attack is over."),))


def apply_maneuver(fight: Fight, roller: Roller) -> FightStep:
    """For a hit that has no dice of damage, such as a Grab, a Disarm or a Trip."""
    pending = pending_hit(fight)
    if damage_due(fight):
        raise RefusedError("Roll its damage.")
    if not pending.struck:
        return drop_attack(fight)
    fight, log = maneuver_lands(fight, pending.attacker, pending.target, pending.attack, roller)
    return FightStep(moved_on(fight, pending), log or (public_line("The GM says what that does."),))
