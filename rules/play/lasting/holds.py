"""A Grab, which is a chip on both sides, and a weapon that has been struck from the hand."""

from dataclasses import dataclass

from rules.play.fighter import Fighter
from rules.play.lasting.effect import Handicap, LastingEffect

_AGAINST_THE_GRABBER = -3


@dataclass(frozen=True, kw_only=True)
class Grab(LastingEffect):
    other: str  # the id in the fight of the one on its other side
    other_name: str = ""
    holds: bool = False  # its bearer is the grabber
    strength: int = 0  # the grabber's

    @property
    def label(self) -> str:
        return "Grabbing" if self.holds else "Grabbed"

    def detail(self, bearer: Fighter) -> str:
        return self.other_name if self.holds else f"by {self.other_name}"

    def handicap(self, figures: Fighter, *, ranged: bool, foe: str) -> Handicap:
        if foe != self.other:
            return Handicap(ocv="half", dcv="half")
        return Handicap(dcv="half", ocv_modifier=0 if self.holds else _AGAINST_THE_GRABBER)


@dataclass(frozen=True, kw_only=True)
class Disarmed(LastingEffect):
    weapon: str  # its id

    @property
    def label(self) -> str:
        return "Disarmed"

    def detail(self, bearer: Fighter) -> str:
        weapon = bearer.powers_by_id.get(self.weapon)
        return f"of {weapon.name}" if weapon else ""
