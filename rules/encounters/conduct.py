"""How everyone behaves in a trial fight. It only chooses; each step is one that a player or the GM could take."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from rules import play
from rules.core.fields import RefusedError
from rules.core.rounding import increments
from rules.effects.attacks.attack import Attack
from rules.encounters.blows import Blow
from rules.encounters.lineup import Lineup
from rules.encounters.readiness import reserve_for, switching_on
from rules.play import Combatant, Fight, Roller, Use
from rules.play.combatant import FULL
from rules.play.supplies import charges_for

TACTICS = (
    "Everyone starts unhurt and within reach, with the Powers on that raise their defenses or their attacks.",
    "Each picks at random an opponent that they can hurt, and keeps on until that one is down.",
    "They use the attack that drops it soonest, with their levels on OCV. With too little END, they take a Recovery.",
    "An area catches one opponent for each 2m of its size, up to half of them, and no friend.",
    "Nobody moves, Blocks, Dodges, heals, plays a card or runs away.",
    "Whoever is Knocked Out or at 0 BODY is down, and stays down.",
    "A vehicle or a base is picked last, and gives up when its side’s people are down.",
)
_METRES_FOR_EACH = 2


def member_of(who: Combatant) -> int:
    return int(who.ref.partition("/")[0])


def caught_by(attack: Attack, standing: int) -> int:
    if not (attack.area and attack.covers_area):
        return 1
    return min(increments(standing, 2), increments(max(1, attack.area.metres), _METRES_FOR_EACH))


class Conduct:
    """For one fight. A combatant's `ref` begins with its place in the Lineup."""

    def __init__(self, lineup: Lineup, chance: Random, roller: Roller) -> None:
        self.lineup, self.chance, self.roller = lineup, chance, roller
        self.used: set[tuple[int, str]] = set()  # a member, and the id of an ability
        self._targets: dict[str, str] = {}

    def act(self, fight: Fight) -> Fight:
        """For whoever has the Phase. It may leave an attack waiting for its damage."""
        who = fight[fight.current]
        if who.underway and who.underway.ready:
            attack = who.underway.attack
            targets = self._aim(fight, who, attack) if attack else None
            return play.finish_use(fight, who.id, self.roller, targets=targets).fight
        if not who.able or not who.left or who.underway:
            return fight
        if who.condition.lasting.entangles:
            with suppress(RefusedError):
                return play.break_out(fight, who.id, self.roller).fight
        elif who.condition.lasting.prone:
            fight = play.stand_up(fight, who.id).fight
        return self._attack(self._switch_back_on(fight, who), who.id)

    def _switch_back_on(self, fight: Fight, who: Combatant) -> Fight:
        """What was on at the start and has stopped, if that takes no time."""
        ready = self.lineup.ready[member_of(who)]
        if len(who.condition.on) == len(ready.condition.on):
            return fight
        for _, power in ready.running:
            use = switching_on(fight[who.id], power)
            instant = power.action == "zero" and not (power.delay.waits or power.delay.full_phase)
            if instant and (use.reserve or power.end <= fight[who.id].status.end):
                with suppress(RefusedError):
                    fight = play.use_power(fight, who.id, use, self.roller).fight
        return fight

    def _opponents(self, fight: Fight, who: Combatant) -> list[Combatant]:
        return [each for each in fight.combatants if (each.side == "foe") != (who.side == "foe")]

    def _target(self, fight: Fight, who: Combatant) -> Combatant:
        opponents = self._opponents(fight, who)
        if last := next((each for each in opponents if each.id == self._targets.get(who.id)), None):
            return last
        bests = ((each, self.lineup.best(member_of(who), member_of(each))) for each in opponents)
        hurtable = [each for each, best in bests if best and best.share]
        people = [each for each in hurtable if member_of(each) not in self.lineup.crewed]
        target = self.chance.choice(people or hurtable or opponents)
        self._targets[who.id] = target.id
        return target

    def _aim(self, fight: Fight, who: Combatant, attack: Attack) -> tuple[str, ...]:
        target = self._target(fight, who)
        if not attack.covers_area:
            return (target.id,)
        others = [each.id for each in self._opponents(fight, who) if each.id != target.id]
        return target.id, *self.chance.sample(others, caught_by(attack, len(others) + 1) - 1)

    def _blows(self, fight: Fight, who: Combatant) -> Iterator[Blow]:
        """The best first."""
        matchups = self.lineup.matchups(member_of(who), member_of(self._target(fight, who)))
        if any(each.blow.attack.covers_area for each in matchups):
            standing = len(self._opponents(fight, who))
            matchups = sorted(matchups, key=lambda each: -each.share * caught_by(each.blow.attack, standing))
        return (each.blow for each in matchups if each.share)

    def _attack(self, fight: Fight, combatant: str) -> Fight:
        who = fight[combatant]
        for blow in self._blows(fight, who):
            with suppress(RefusedError):  # as when it is out of Charges, jammed or Drained away
                return self._strike(fight, who, blow)
        return play.take_recovery(fight, who.id).fight if who.able and who.left == FULL else fight

    def _strike(self, fight: Fight, who: Combatant, blow: Blow) -> Fight:
        attack = blow.attack
        charges = charges_for(who.fighter, attack.id)
        if charges in who.condition.unloaded:
            return play.reload(fight, who.id, charges).fight
        drawn = sum(each.power_end for each in (attack, *attack.linked))
        use = Use(power=attack.id, reserve=reserve_for(who, drawn))
        if attack.total_end - (drawn if use.reserve else 0) > who.status.end and who.fighter.takes_stun:
            raise RefusedError(f"{who.name} has too little END.")
        use = replace(use, targets=self._aim(fight, who, attack))
        fight = play.attack(fight, who.id, blow.choice, use, self.roller).fight
        self.used.update((member_of(who), each) for each in blow.abilities)
        return fight
