"""A combatant's AttackChoice: where it starts from, what is remembered of it, and the Attack that it gives now.

A Fighter with no Arsenal has only its listed attacks, each made in one way.
"""

from dataclasses import dataclass, replace
from typing import Literal

from rules.core.fields import RefusedError
from rules.core.memo import remembered
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.choice import AttackChoice, Attacker
from rules.effects.attacks.chosen import best_attack, chosen_attack, default_choice, fitted_choice, usual_choice
from rules.effects.attacks.maneuvers import STRIKE, standard_moves
from rules.effects.attacks.moves import Arsenal
from rules.effects.attacks.options import attacks_for, maneuvers_for, options_for
from rules.play.combatant import Combatant
from rules.play.fighter import Fighter

USUAL_RANGE = 8  # the farthest that costs no OCV
_MOST_REMEMBERED = 20


def attacker_now(who: Combatant) -> Attacker:
    after: set[Literal["block", "grab"]] = set()
    if who.has_blocked or (who.blocking and who.blocking.stopped):
        after.add("block")
    if any(each.holds for each in who.condition.lasting.grabs):
        after.add("grab")
    speed = max(who.figures.movement.values(), default=0)
    return replace(who.figures.attacker, after=frozenset(after), speed=speed, has_end=who.fighter.has("end"))


def attacks_at_hand(who: Combatant) -> list[Attack]:
    """As bought."""
    arsenal = who.figures.arsenal
    return attacks_for(arsenal, attacker_now(who)) if arsenal else list(who.figures.attacks)


def started_by_attacks(who: Combatant) -> set[str]:
    """The ids of the Powers that are not used by themselves, being the rest of an attack's compound Power."""
    powers = (who.fighter.powers_by_id.get(each.id) for each in attacks_at_hand(who))
    return {each.starts for each in powers if each and each.starts}


def is_lost(who: Combatant, attack: Attack) -> bool:
    """Whether what it is made with has been dropped, stowed or taken off the sheet."""
    if not (arsenal := who.fighter.arsenal) or attack.id in standard_moves():
        return False
    dropped = [each.weapon for each in who.condition.lasting.disarmed]
    return (attack.id, attack.thrown) not in arsenal.by_id or attack.id in (*who.fighter.unavailable, *dropped)


@remembered
def _chosen_attack(figures: Fighter, arsenal: Arsenal, attacker: Attacker, choice: AttackChoice) -> Attack:
    """Kept on the figures, as copies of an NPC share an Arsenal and may each attack in another way."""
    return chosen_attack(arsenal, attacker, choice)


def attack_of(who: Combatant, choice: AttackChoice) -> Attack:
    if not (arsenal := who.figures.arsenal):
        return replace(who.figures.attack(choice.attack), shots=1)
    return _chosen_attack(who.figures, arsenal, attacker_now(who), choice)


def fitted(who: Combatant, choice: AttackChoice) -> AttackChoice:
    if arsenal := who.figures.arsenal:
        return fitted_choice(arsenal, attacker_now(who), choice)
    if any(each.id == choice.attack for each in who.figures.attacks):
        return AttackChoice(attack=choice.attack)
    return last_choice(who)


def _as_last_made(who: Combatant, choice: AttackChoice) -> AttackChoice | None:
    """How that attack was last made."""
    return next((each for each in who.condition.choices if each.key == choice.key), None)


def choice_for(who: Combatant, attack: str, *, thrown: bool = False) -> AttackChoice:
    """As it was last used, or else as is usual. A martial maneuver's id means that maneuver with bare hands."""
    choice = AttackChoice(attack=attack, thrown=thrown)
    if not (arsenal := who.figures.arsenal):
        return choice
    if (move := arsenal.by_id.get((attack, thrown))) and move.maneuver:
        choice = AttackChoice(attack=arsenal.bare_hands.attack.id, maneuver=attack)
        return usual_choice(arsenal, attacker_now(who), choice)
    usual = replace(usual_choice(arsenal, attacker_now(who), choice), metres=USUAL_RANGE)
    return fitted(who, _as_last_made(who, choice) or usual)


def _without_second_grab(who: Combatant, choice: AttackChoice) -> AttackChoice:
    """One who holds someone starts from a Strike, and not from the Grab that took hold."""
    if not any(each.holds for each in who.condition.lasting.grabs):
        return choice
    maneuver = attack_of(who, choice).maneuver
    return fitted(who, replace(choice, maneuver=STRIKE)) if maneuver and maneuver.grabs else choice


def last_choice(who: Combatant) -> AttackChoice:
    """The latest if it is still at hand, or else the best attack that is."""
    if not (at_hand := attacks_at_hand(who)):
        raise RefusedError(f"{who.name} has no attack.")
    latest = who.condition.choices[-1] if who.condition.choices else None
    if latest and any((each.id, each.thrown) == (latest.attack, latest.thrown) for each in at_hand):
        return _without_second_grab(who, fitted(who, latest))
    if not (arsenal := who.figures.arsenal):
        return AttackChoice(attack=best_attack(at_hand).id)
    best = replace(default_choice(arsenal, attacker_now(who)), metres=USUAL_RANGE)
    return fitted(who, _as_last_made(who, best) or best)


@dataclass(frozen=True)
class ChosenAttack:
    """An attack, with or without the rest of the choice. With no attack, it is the last one again."""

    attack: str = ""
    thrown: bool = False
    details: AttackChoice | None = None

    def choice(self, who: Combatant) -> AttackChoice:
        if not self.attack:
            return last_choice(who)
        return self.details or choice_for(who, self.attack, thrown=self.thrown)


def with_aim(who: Combatant, choice: AttackChoice) -> AttackChoice:
    """In a fight, Set counts when a Phase has gone on it."""
    arsenal = who.figures.arsenal
    return replace(choice, set=bool(who.aiming and arsenal and options_for(arsenal, attacker_now(who), choice).set))


def remembering(who: Combatant, choice: AttackChoice) -> Combatant:
    """What costs extra, or holds only for the moment, has to be picked anew each time."""
    kept = replace(choice, push=0, set=False, attacks=1, talents=(), sprayed=0, aim="", aim_levels=())
    if who.condition.choices[-1:] == (kept,):
        return who
    others = [each for each in who.condition.choices if each.key != choice.key]
    return who.with_condition(choices=(*others, kept)[-_MOST_REMEMBERED:])


def weapon_in_hand(who: Combatant) -> str:
    """The id of what they attack with, if that is a weapon."""
    if not (arsenal := who.figures.arsenal) or not attacks_at_hand(who):
        return ""
    choice = last_choice(who)
    return choice.attack if "weapons" in arsenal.by_id[choice.attack, choice.thrown].attack.classes else ""


def defenses_for(who: Combatant) -> dict[str, AttackChoice]:
    """Each Block and Dodge, by its key or id: with what is in hand if it can be, and with the levels that cover it."""
    if not (arsenal := who.figures.arsenal) or not arsenal.bare_hands.attack.carried:
        return {}
    attacker = attacker_now(who)
    found: dict[str, AttackChoice] = {}
    for held in (last_choice(who), AttackChoice(attack=arsenal.bare_hands.attack.id)):
        for key in maneuvers_for(arsenal, attacker, held):
            style = arsenal.by_id.get((key, False)) or standard_moves().get(key)
            if key not in found and style and style.maneuver and style.maneuver.does("block", "dodge"):
                found[key] = usual_choice(arsenal, attacker, replace(held, maneuver=key))
    return found


def escape_strength(who: Combatant) -> tuple[int, int]:
    """The most STR that they can set against a Grab, and its END."""
    figures = who.figures
    ways = [(figures.strength, figures.bare_strike.end if figures.bare_strike else 0)]
    martial = (each for each in figures.attacks if each.maneuver and each.maneuver.does("escape"))
    return max([*ways, *((each.maneuver_str or 0, each.end) for each in martial)])
