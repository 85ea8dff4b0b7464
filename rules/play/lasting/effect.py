"""What every lasting effect has in common. Each kind has its rule in a module of its own."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Self

from rules.catalogue.effects.using import CombatValueShare
from rules.core.rounding import round_benefit
from rules.core.time_chart import span_text
from rules.effects.powers.power import FigureChange
from rules.play.fighter import Fighter


@dataclass(frozen=True, kw_only=True)
class Handicap:
    """What is left of OCV and DCV. However many things halve one, it is halved once, after every modifier."""

    ocv: CombatValueShare = "full"
    dcv: CombatValueShare = "full"
    ocv_modifier: int = 0
    dcv_modifier: int = 0


def least(shares: Iterable[CombatValueShare]) -> CombatValueShare:
    found = set(shares)
    if "zero" in found:
        return "zero"
    return "half" if "half" in found else "full"


def share_of(value: int, share: CombatValueShare) -> int:
    """It never raises a value that is below 0."""
    if share == "full":
        return value
    return min(value, 0 if share == "zero" else round_benefit(Fraction(value, 2)))


@dataclass(frozen=True, kw_only=True)
class LastingEffect:
    """Something that a combatant is under. Pages show it as a chip."""

    id: int = 0
    by: str = ""  # the name of whoever caused it
    kept_by: str = ""  # the id of the Running Power that it ends with
    remaining: int | None = None  # seconds; None: time alone does not end it

    visible: ClassVar[bool] = True  # players see its label on an NPC
    numbers: ClassVar[dict[str, str]] = {}  # the names of the fields that the GM can correct. It ends when one is 0

    @property
    def label(self) -> str:
        """It holds no number."""
        raise NotImplementedError

    def detail(self, bearer: Fighter) -> str:
        """For its bearer's player and the GM. It tells nothing of whoever caused it."""
        return "" if self.remaining is None else f"{span_text(self.remaining)} left"

    @property
    def changes(self) -> tuple[FigureChange, ...]:
        return ()

    def handicap(self, figures: Fighter, *, ranged: bool, foe: str) -> Handicap:
        """In an attack by or on the combatant with the id `foe`. Mental attacks take no account of it."""
        return Handicap()

    def as_phase_begins(self) -> Self | None:
        """What it becomes as its bearer's Phase begins. None ends it."""
        return self

    def as_phase_ends(self) -> Self | None:
        return self
