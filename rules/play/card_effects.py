"""What each card's rules effect does, and when it may."""

from dataclasses import replace

from rules.core.fields import RefusedError
from rules.effects.attacks.attack import Attack
from rules.play.blocking import with_block_changed
from rules.play.cards import Card
from rules.play.combatant import FULL, HALF, Combatant
from rules.play.condition import Condition
from rules.play.fight import (
    Fight,
    FightStep,
    line_hiding_npc_numbers,
    public_line,
    update_combatant,
)
from rules.play.fighter import Fighter
from rules.play.figures import figures_in_play
from rules.play.health import status, woken
from rules.play.hits import pending_hit
from rules.play.pending import first_of
from rules.play.success import Check

KRYPTONITE = {"dc": "4 DC", "armor-piercing": "Armor Piercing", "penetrating": "Penetrating"}
_BOOST = 3
_KRYPTONITE_DC = 4


def card_on_roll(card: Card, check: Check) -> Check:
    """For Missed me! and Success, which reverse the result of a roll."""
    if card.rules not in ("missed-me", "success"):
        raise RefusedError("This card does not act on a roll that has been made.")
    if check.resolved:
        raise RefusedError("It is too late: that roll has already taken effect.")
    wanted = card.rules == "success"
    # With no DCV to go by, only the table knows whether an attack hit.
    known = not check.untargeted or check.natural or check.forced is not None
    if known and check.success == wanted:
        raise RefusedError(f"That roll has already {'succeeded' if wanted else 'failed'}.")
    return replace(check, forced=wanted)


def wake_up(condition: Condition, fighter: Fighter) -> Condition:
    current = status(condition, fighter)
    current.check_alive(fighter.name)
    figures = figures_in_play(fighter, condition)
    stun = figures.rec if current.knocked_out else current.stun + figures.rec
    return woken(condition, replace(condition, stun_lost=max(0, figures.stun - stun), stunned=False), fighter)


def card_in_fight(card: Card, fight: Fight, on: str, *, own: bool = False, choice: str = "") -> FightStep:
    """`on` is the combatant it is played on, and `own` says if it is the holder's. `choice` is a key of KRYPTONITE."""
    who = fight[on]
    if card.rules == "wake-up":
        who = replace(who, condition=wake_up(who.condition, who.fighter))
        return update_combatant(
            fight, who, [line_hiding_npc_numbers(who, f"{who.name} rallies", f"STUN {who.status.stun}")]
        )
    if card.rules == "get-up":
        return _get_up(fight, who, own=own)
    if card.rules == "i-can-do-this":
        line = public_line(f"{who.name}'s next roll is {_BOOST} better.")
        return update_combatant(fight, replace(who, boost=who.boost + _BOOST), [line])
    pending = fight.pending
    if not pending or on not in (pending.attacker, pending.target):
        raise RefusedError(f"No attack by or on {who.name} has been rolled and is still open.")
    attacker = fight[pending.attacker].name
    if card.rules == "kryptonite":
        attack, extra_dc = kryptonite(pending_hit(fight).attack, choice)
        pending = replace(pending, attack=attack, extra_dc=pending.extra_dc + extra_dc)
        return FightStep(
            replace(fight, pending=pending), (public_line(f"{attacker}'s attack gains {KRYPTONITE[choice]}."),)
        )
    if pending.block and pending.to_come is None and on == pending.target and _reverses(card, pending.block):
        return with_block_changed(fight, pending, card_on_roll(card, pending.block))
    check = card_on_roll(card, pending.check)
    line = public_line(f"{attacker}'s attack {'hits' if check.success else 'misses'} after all.")
    return FightStep(replace(fight, pending=first_of([replace(pending, check=check)])), (line,))


def _reverses(card: Card, check: Check) -> bool:
    return check.success == (card.rules == "missed-me")


def _get_up(fight: Fight, who: Combatant, *, own: bool) -> FightStep:
    current = who.status
    if not fight.turn:
        raise RefusedError("The fight has not begun.")
    if current.dead or current.knocked_out or (own and current.stunned):
        raise RefusedError(f"{who.name} is {' and '.join(current.states)} and cannot act.")
    if who.extra:
        raise RefusedError(f"{who.name} has yet to use the action from another card.")
    line = public_line(f"{who.name} gets a {'Half' if own else 'Full'} Phase at once.")
    return update_combatant(fight, replace(who, extra=HALF if own else FULL), [line])


def kryptonite(attack: Attack, choice: str) -> tuple[Attack, int]:
    """The attack as the card leaves it, and the Damage Classes that it gains."""
    if choice not in KRYPTONITE:
        raise RefusedError("Choose 4 DC, Armor Piercing or Penetrating.")
    if not (damage := attack.damage):
        raise RefusedError("That attack has no dice of damage.")
    if choice == "dc":
        return attack, _KRYPTONITE_DC
    if choice == "armor-piercing":
        damage = replace(damage, armor_piercing=damage.armor_piercing + 1)
    else:
        damage = replace(damage, penetrating=damage.penetrating + 1)
    return replace(attack, damage=damage), 0
