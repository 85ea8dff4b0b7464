"""Each of a character's attacks, made in one way, for the odds."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.build import Build
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.choice import AttackChoice, Attacker, LevelSplit
from rules.effects.attacks.chosen import chosen_attack, fitted_choice, usual_choice
from rules.effects.attacks.maneuvers import STRIKE, standard, standard_moves, standard_moves_of
from rules.effects.attacks.moves import Arsenal
from rules.effects.attacks.options import attacks_for, maneuvers_for, options_for
from rules.play.choosing import USUAL_RANGE
from rules.play.fighter import Fighter
from rules.play.from_sheet import fighter_at_best
from rules.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class Tactics:
    maneuver: str = STRIKE
    levels_to: Literal["ocv", "dc", "none"] = "ocv"
    metres: int = USUAL_RANGE
    velocity: int = 0
    aim: str = ""
    attacks: int = 1
    two_weapons: bool = False
    sprayed: int = 0


def _made(arsenal: Arsenal, attacker: Attacker, choice: AttackChoice, tactics: Tactics) -> Attack | None:
    """With every shot of Autofire. A level that cannot go to damage goes to OCV. None: it cannot reach."""
    choice = usual_choice(arsenal, attacker, choice)
    options, levels = options_for(arsenal, attacker, choice), LevelSplit()
    if 0 < options.metres < tactics.metres:
        return None
    if tactics.levels_to != "none":
        levels = LevelSplit(ocv=options.levels, dc=options.most_levels.dc if tactics.levels_to == "dc" else 0)
    choice = replace(choice, levels=levels, shots=options.shots, metres=tactics.metres, velocity=tactics.velocity)
    off_hand = next(iter(options.off_hand), "") if tactics.two_weapons else ""
    choice = replace(choice, aim=tactics.aim, attacks=tactics.attacks, off_hand=off_hand, sprayed=tactics.sprayed)
    return chosen_attack(arsenal, attacker, fitted_choice(arsenal, attacker, choice))


@dataclass(frozen=True)
class Duellist:
    """One side of the odds, with every Power on."""

    fighter: Fighter
    attackers: dict[str, Attacker] = field(default_factory=dict)  # the best figures that go with each attack, by its id

    def maneuvers(self) -> dict[str, str]:
        """Names by key or id, of those that are rolled to hit."""
        arsenal = self.fighter.arsenal
        martial, usual = (arsenal.martial_maneuvers, standard_moves_of(arsenal)) if arsenal else ([], standard_moves())
        styles = (each for each in (*martial, *usual.values()) if each.maneuver and each.maneuver.is_attack)
        return {STRIKE: standard(STRIKE).name} | {each.attack.id: each.name for each in styles}

    def _attacker(self, key: str) -> Attacker:
        stowed = frozenset(self.attackers) - {each.id for each in self.fighter.attacks}
        return replace(self.attackers[key], unavailable=stowed, after=frozenset(("block", "grab")))

    def attacks(self, tactics: Tactics) -> Iterator[Attack]:
        """Those that can be made with the maneuver. Beside the Strikes come the martial maneuvers with bare hands."""
        if not (arsenal := self.fighter.arsenal):
            yield from (each for each in self.fighter.attacks if each.ocv is not None)
            return
        hands = arsenal.bare_hands.attack.id
        choices = [
            AttackChoice(attack=each.id, thrown=each.thrown, maneuver=tactics.maneuver)
            for each in attacks_for(arsenal, self._attacker(hands))
        ]
        if tactics.maneuver == STRIKE:
            choices += [AttackChoice(attack=hands, maneuver=key) for key in self.maneuvers() if key in self.attackers]
        for choice in choices:
            attacker = self._attacker(choice.attack)
            allowed = choice.maneuver in maneuvers_for(arsenal, attacker, choice)
            if allowed and (made := _made(arsenal, attacker, choice, tactics)):
                yield made


def duellist_of(sheet: Sheet, build: Build) -> Duellist:
    return Duellist(fighter_at_best(sheet, build), sheet.attackers)
