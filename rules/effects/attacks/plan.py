"""An AttackChoice with its ids looked up."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from rules.catalogue.effects.attacking import Knack
from rules.core.frozen import dataclass
from rules.core.rounding import round_cost
from rules.effects.attacks.addends import talent_groups
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.changes import changed
from rules.effects.attacks.choice import AttackChoice, Attacker
from rules.effects.attacks.damage import POINTS_PER_DC, points_of, with_more_points
from rules.effects.attacks.moves import Arsenal, ExtraAdvantage, Move
from rules.effects.scope import Addend, Group


def named(groups: Iterable[Group]) -> list[Addend]:
    return [each for group in groups for each in group.addends]


def at_share(attack: Attack, share: Fraction, points_per_end: int) -> Attack:
    """A Power at another size than it was bought, with the END for that."""
    if share == 1 or not attack.damage:
        return attack
    full, no_dice = points_of(attack.damage, attack.per_die), replace(attack.damage, dice=0, half_die=False, pips=0)
    damage = with_more_points(no_dice, full * share, attack.per_die)
    points, end = Fraction(points_of(damage, attack.per_die)), 0
    if attack.effort and points:
        end = max(1, round_cost(Fraction(round_cost(attack.effort.points * points / full), points_per_end)))
        end = attack.effort.times * (max(1, round_cost(Fraction(end, 2))) if attack.effort.halved else end)
    dc = round_cost(points * (1 + attack.advantages)) // POINTS_PER_DC
    if share < 1:
        dc = min(attack.dc, dc)
    return replace(attack, damage=damage, dc=dc, end=end, power_end=end)


@dataclass(frozen=True)
class Plan:
    arsenal: Arsenal
    attacker: Attacker
    bought: Move
    choice: AttackChoice

    @cached_property
    def share(self) -> Fraction:
        """Of the Power's own dice."""
        attack, dice = self.bought.attack, self.choice.dice
        if not dice or not attack.damage or not (full := points_of(attack.damage, attack.per_die)):
            return Fraction(1)
        return Fraction(points_of(replace(attack.damage, dice=dice, half_die=False, pips=0), attack.per_die)) / full

    @cached_property
    def advantages(self) -> list[ExtraAdvantage]:
        return [self.arsenal.advantages[key] for key in self.choice.advantages]

    @cached_property
    def move(self) -> Move:
        """At the size chosen, and with the Advantages chosen."""
        attack = at_share(self.bought.attack, self.share, self.arsenal.points_per_end)
        for advantage in self.advantages:
            attack = changed(attack, advantage.changes)
        if self.bought.attack.range == "none" and attack.range != "none":
            attack = replace(attack, classes=tuple("ranged" if each == "hth" else each for each in attack.classes))
        return self.bought if attack is self.bought.attack else replace(self.bought, attack=attack)

    @cached_property
    def partners(self) -> list[Move]:
        """In proportion to the attack."""
        found = []
        for key in self.choice.linked:
            move = self.arsenal.by_id.get((key, self.choice.thrown)) or self.arsenal.by_id[key, False]
            found.append(Move(at_share(move.attack, self.share, self.arsenal.points_per_end)))
        return found

    @cached_property
    def joined(self) -> list[Attack]:
        """The partners whose dice are added to the attack's own, as two Hand-To-Hand Attacks are."""
        bare = "unarmed" in self.bought.attack.classes
        return [each.attack for each in self.partners if bare and "unarmed" in each.attack.classes]

    @property
    def strength(self) -> int:
        """Before Pushing."""
        return max(0, self.attacker.strength if self.choice.strength is None else self.choice.strength)

    @property
    def pushed_strength(self) -> int:
        return self.strength + (self.choice.push if self.move.rolled.adds_str else 0)

    @property
    def shields(self) -> list[Addend]:
        return [each for each in self.arsenal.shields if each.ability not in self.attacker.unavailable]

    @property
    def occasional(self) -> list[Addend]:
        return named(talent_groups(self.bought)[1])

    @property
    def shield_up(self) -> bool:
        return self.choice.shield and not self.choice.off_hand

    def knows(self, knack: Knack) -> bool:
        """With this attack."""
        at_hand = (each for each in self.arsenal.skills if each.id not in self.attacker.unavailable)
        return any(each.knack == knack and each.only in ("", *self.move.attack.classes) for each in at_hand)
