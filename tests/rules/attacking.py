"""A character who picks attacks by name."""

from dataclasses import replace

from rules.core.stored import Stored
from rules.effects.attacks.choice import AttackChoice
from rules.effects.attacks.chosen import chosen_attack
from rules.effects.attacks.maneuvers import standard_moves
from rules.effects.attacks.moves import Arsenal
from rules.sheet.attack_text import attack_text
from tests.rules.making import knows, sheet_of, weapon

SWORD = weapon("Sword", 1, 12, extra="plus-one-pip")
BOW = weapon("Bow", 1, key="killing-attack-ranged")
_ARSENAL = Stored(Arsenal)


class Hero:
    """Works from an Arsenal that has been stored and read back, as a fight does. `figures` replace the sheet's."""

    def __init__(self, *abilities, **figures):
        self.sheet = sheet_of(knows(), *abilities)
        self.arsenal = _ARSENAL.load(_ARSENAL.dump(self.sheet.arsenal))
        self.attacker = replace(self.sheet.attackers[self.sheet.attacks[0].id], **figures)

    def choice(self, attack="Strike", maneuver="Strike", **picks):
        ids = {each.name: each.attack.id for each in (*standard_moves().values(), *self.arsenal.moves)}
        return AttackChoice(attack=ids[attack], maneuver="strike" if maneuver == "Strike" else ids[maneuver], **picks)

    def attack(self, *names, **picks):
        return chosen_attack(self.arsenal, self.attacker, self.choice(*names, **picks))

    def damage(self, *names, **picks):
        return attack_text(self.attack(*names, **picks)).damage


def working(attack):
    return {step.label: step.text for step in attack.working}
