"""The ways in which one can take STUN or BODY from another, each made in the usual way."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.core.rounding import increments
from rules.core.time_chart import TURN
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.choice import AttackChoice
from rules.effects.attacks.chosen import usual_choice
from rules.effects.attacks.maneuvers import STRIKE
from rules.effects.attacks.options import maneuvers_for, options_for
from rules.effects.powers.power import Delay
from rules.play import Combatant, why_not_usable
from rules.play.choosing import USUAL_RANGE, attack_of, attacker_now, attacks_at_hand, fitted
from rules.play.usable import power_behind

MOST_BLOWS = 12


@dataclass(frozen=True)
class Blow:
    choice: AttackChoice
    attack: Attack
    phases: int  # that each one takes

    @property
    def abilities(self) -> set[str]:
        """The ids of all that it is made with."""
        return {self.choice.attack, self.choice.maneuver, *self.choice.linked, *self.choice.advantages}


def _choices(who: Combatant) -> Iterator[AttackChoice]:
    """Each attack as a Strike and with each martial maneuver. Nobody throws a weapon that they could keep."""
    arsenal, attacker = who.figures.arsenal, attacker_now(who)
    for attack in (each for each in attacks_at_hand(who) if not each.thrown):
        held = AttackChoice(attack=attack.id)
        if not arsenal:
            yield held
            continue
        for key in maneuvers_for(arsenal, attacker, held):
            if key == STRIKE or (key, False) in arsenal.by_id:
                usual = usual_choice(arsenal, attacker, replace(held, maneuver=key))
                shots = options_for(arsenal, attacker, usual).shots
                yield fitted(who, replace(usual, shots=shots, metres=USUAL_RANGE))


def _is_a_plain_blow(attack: Attack) -> bool:
    maneuver = attack.maneuver
    if maneuver and (not maneuver.is_attack or maneuver.grabs or maneuver.does("full-move", "extra-segment")):
        return False
    harms = any(each.damage and each.damage.kind != "effect" for each in (attack, *attack.linked))
    return harms and attack.ocv is not None


def _phases(delay: Delay, spd: int) -> int:
    if delay.next_phase:
        return 2
    return max(1, increments((delay.seconds + 1) * spd, TURN))


def blows_of(who: Combatant) -> list[Blow]:
    """Of many, those with the most Damage Classes. What takes longer than a Turn is no use in a fight."""
    found = []
    for choice in _choices(who):
        attack = attack_of(who, choice)
        power = power_behind(who, attack)
        if _is_a_plain_blow(attack) and power.delay.seconds <= TURN and not why_not_usable(who, power):
            found.append(Blow(choice, attack, _phases(power.delay, who.figures.spd)))
    return sorted(found, key=lambda each: -each.attack.dc)[:MOST_BLOWS]
