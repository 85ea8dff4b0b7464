"""A Sense Group lost for some Segments."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from rules.play.fighter import Fighter
from rules.play.lasting.effect import Handicap, LastingEffect

SIGHT = "sight"


@dataclass(frozen=True, kw_only=True)
class Flash(LastingEffect):
    group: str
    located: str = ""  # the id of the foe that a PER Roll has found, until the next Phase

    visible = False  # when it ends would give an NPC's Flash Defense away

    @property
    def label(self) -> str:
        return "Blinded" if self.group == SIGHT else f"Without {self.group.replace('-', '/').title()}"

    def handicap(self, figures: Fighter, *, ranged: bool, foe: str) -> Handicap:
        if self.group != SIGHT or figures.targeting:
            return Handicap()
        if foe and foe == self.located:
            return Handicap(ocv="half", dcv_modifier=0 if ranged else -1)
        return Handicap(ocv="zero" if ranged else "half", dcv="half")

    def as_phase_begins(self) -> Self:
        return replace(self, located="") if self.located else self


def senses_left(targeting: Iterable[str], flashes: Iterable[Flash]) -> tuple[str, ...]:
    lost = {each.group for each in flashes}
    return tuple(group for group in targeting if group not in lost)
