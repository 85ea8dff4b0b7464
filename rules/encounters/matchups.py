"""What one blow can be expected to do to one target."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import ceil

from rules.core.fields import RefusedError
from rules.effects.attacks.attack import Attack
from rules.encounters.blows import Blow
from rules.play import Fighter, Odds, odds
from rules.play.expectation import MAX_ODDS_DICE

_OFTEN = Fraction(1, 2)


@dataclass(frozen=True)
class Matchup:
    blow: Blow
    target: Fighter
    odds: Odds
    rough: bool = False  # it is past the limits of exact odds, and was brought within them

    @property
    def stun_a_phase(self) -> Fraction:
        return self.odds.to_hit * self.odds.stun / self.blow.phases

    @property
    def body_a_phase(self) -> Fraction:
        return self.odds.to_hit * self.odds.body / self.blow.phases

    @cached_property
    def share(self) -> Fraction:
        """Of the target's STUN or its BODY, whichever goes faster, that one Phase takes on average."""
        return max(self.stun_a_phase / max(1, self.target.stun), self.body_a_phase / max(1, self.target.body))

    @property
    def by_body(self) -> bool:
        """Its BODY would run out before its STUN."""
        return self.share > self.stun_a_phase / max(1, self.target.stun)

    @property
    def phases_to_drop(self) -> int | None:
        """With no Recovery. None: never."""
        return max(self.blow.phases, ceil(1 / self.share)) if self.share else None

    @property
    def stuns(self) -> bool:
        """At least half of its hits do."""
        return bool(self.odds.to_hit) and self.odds.to_stun >= _OFTEN

    @property
    def drops(self) -> bool:
        """An average hit takes all of the target's STUN or BODY."""
        all_stun = self.target.takes_stun and self.odds.stun >= self.target.stun
        return bool(self.share) and (all_stun or self.odds.body >= self.target.body)


def _with_fewer_dice(attack: Attack) -> Attack:
    damage = attack.damage
    if damage and damage.dice >= MAX_ODDS_DICE:
        damage = replace(damage, dice=MAX_ODDS_DICE, half_die=False)
    return replace(attack, damage=damage, linked=tuple(map(_with_fewer_dice, attack.linked)))


def matchup_of(blow: Blow, attacker: Fighter, target: Fighter, *, locations: bool) -> Matchup:
    try:
        return Matchup(blow, target, odds(blow.attack, target, attacker=attacker, locations=locations))
    except RefusedError:
        unrolled = replace(target, conditional=tuple(each for each in target.conditional if not each.roll))
        found = odds(_with_fewer_dice(blow.attack), unrolled, attacker=attacker, locations=locations)
        return Matchup(blow, target, found, rough=True)
