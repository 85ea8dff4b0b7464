"""Being prone, awed, or without a jammed Power, and any condition that the GM types."""

from dataclasses import dataclass, replace
from typing import Self

from rules.catalogue.effects.using import CombatValueShare
from rules.effects.powers.power import FigureChange
from rules.play.fighter import CHARACTERISTICS, Fighter
from rules.play.lasting.effect import Handicap, LastingEffect

AWE_LEVELS = ("Impressed", "Hesitating", "Awed", "Cowed")
_HALVES_LEFT = (2, 1, 0, 0)
_DCV_LEFT: tuple[CombatValueShare, ...] = ("full", "full", "half", "zero")
# What a typed condition can change.
CHANGEABLE = CHARACTERISTICS | {"mental": "Mental Defense", "power": "Power Defense", "perception": "Perception"}


@dataclass(frozen=True, kw_only=True)
class Prone(LastingEffect):
    @property
    def label(self) -> str:
        return "Prone"

    def handicap(self, figures: Fighter, *, ranged: bool, foe: str) -> Handicap:
        return Handicap(dcv="half")


@dataclass(frozen=True, kw_only=True)
class Awe(LastingEffect):
    """From a Presence Attack. It lasts through its bearer's next Phase."""

    level: int  # a place in AWE_LEVELS
    of: str = ""  # the attacker's id
    begun: bool = False  # that Phase has begun

    @property
    def label(self) -> str:
        return AWE_LEVELS[self.level]

    def detail(self, bearer: Fighter) -> str:
        costs = (
            f"{self.by} may act first",
            "only a Half Phase next",
            "loses a Phase, at half DCV",
            "DCV 0, and may yield",
        )
        return costs[self.level]

    @property
    def halves_left(self) -> int:
        return _HALVES_LEFT[self.level]

    def handicap(self, figures: Fighter, *, ranged: bool, foe: str) -> Handicap:
        return Handicap(dcv=_DCV_LEFT[self.level])

    def as_phase_begins(self) -> Self:
        return replace(self, begun=True)

    def as_phase_ends(self) -> Self | None:
        return None if self.begun else self


@dataclass(frozen=True, kw_only=True)
class Jam(LastingEffect):
    """A Power that has jammed or burnt out, until the GM ends this."""

    power: str
    burnt_out: bool = False

    visible = False

    @property
    def label(self) -> str:
        return "Burnt out" if self.burnt_out else "Jammed"

    def detail(self, bearer: Fighter) -> str:
        power = bearer.powers_by_id.get(self.power)
        return power.name if power else ""


@dataclass(frozen=True, kw_only=True)
class TypedCondition(LastingEffect):
    name: str
    figures: tuple[FigureChange, ...] = ()
    ocv: CombatValueShare = "full"
    dcv: CombatValueShare = "full"

    @property
    def label(self) -> str:
        return self.name

    def detail(self, bearer: Fighter) -> str:
        parts = [f"{each.amount:+} {CHANGEABLE[each.figure]}" for each in self.figures]
        parts += [f"{share} {name}" for name, share in (("OCV", self.ocv), ("DCV", self.dcv)) if share != "full"]
        return ", ".join(filter(None, (*parts, super().detail(bearer))))

    @property
    def changes(self) -> tuple[FigureChange, ...]:
        return self.figures

    def handicap(self, figures: Fighter, *, ranged: bool, foe: str) -> Handicap:
        return Handicap(ocv=self.ocv, dcv=self.dcv)
