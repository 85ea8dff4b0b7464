"""Aid, Drain and Suppress, and the memory of Healing."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar, Self

from rules.core.time_chart import DAY, TURN, interval_text
from rules.play.fighter import CHARACTERISTICS, Fighter
from rules.play.lasting.effect import LastingEffect

FADE = 5  # Character Points
DEFENSIVE = ("con", "dcv", "dmcv", "pd", "ed", "rec", "end", "body", "stun")


def name_of(what: str, bearer: Fighter) -> str:
    power = bearer.powers_by_id.get(what)
    return power.name if power else CHARACTERISTICS.get(what, "a lost Power")


def after_halving(points: int, what: str, bearer: Fighter) -> int:
    power = bearer.powers_by_id.get(what)
    defensive = power.defensive if power else what in DEFENSIVE
    return max(1, points // 2) if defensive and points > 0 else points


def whole_points(points: int, what: str, bearer: Fighter) -> int:
    """Of a Characteristic, from Character Points."""
    return int(Fraction(points) / bearer.cost_of(what))


@dataclass(frozen=True, kw_only=True)
class Adjustment(LastingEffect):
    """What one user's Power has done to one Characteristic or Power."""

    source: str
    what: str  # a Characteristic's key, or a Power's id
    points: int  # Character Points, after any halving
    lowers: bool = False
    spent: int = 0  # of the STUN, END or BODY that it gave
    fades_every: int = TURN
    waited: int = 0  # seconds toward the next fade

    visible = False
    numbers: ClassVar[dict[str, str]] = {"points": "Character Points"}

    @property
    def label(self) -> str:
        if not self.lowers:
            return "Aid"
        return "Suppress" if self.kept_by else "Drain"

    def amount(self, bearer: Fighter) -> int:
        """Of the Characteristic, or of the Power's Active Points."""
        amount = whole_points(self.points, self.what, bearer) if self.what in CHARACTERISTICS else self.points
        return -amount if self.lowers else max(0, amount - self.spent)

    def detail(self, bearer: Fighter) -> str:
        unit = "" if self.what in CHARACTERISTICS else "points of "
        fading = "while it is kept up" if self.kept_by else f"fading by {FADE} {interval_text(self.fades_every)}"
        return f"{self.amount(bearer):+} {unit}{name_of(self.what, bearer)}, from {self.points} CP, {fading}"

    def faded(self, turns: int) -> Self | None:
        if self.kept_by:
            return self
        fades, waited = divmod(self.waited + turns * TURN, self.fades_every)
        points = self.points - FADE * fades
        return replace(self, points=points, waited=waited) if points > 0 else None


def points_on(adjustments: Iterable[Adjustment], what: str, *, lowers: bool) -> int:
    return sum(each.points for each in adjustments if each.what == what and each.lowers == lowers)


def net_amounts(adjustments: tuple[Adjustment, ...], bearer: Fighter) -> dict[str, int]:
    """By what is adjusted. The odd points of several Aids, or of several Drains, add up."""
    found = {}
    for what in dict.fromkeys(each.what for each in adjustments):
        raised, lowered = (points_on(adjustments, what, lowers=lowers) for lowers in (False, True))
        if what in CHARACTERISTICS:
            raised, lowered = whole_points(raised, what, bearer), whole_points(lowered, what, bearer)
        found[what] = max(0, raised - sum(each.spent for each in adjustments if each.what == what)) - lowered
    return found


@dataclass(frozen=True, kw_only=True)
class Healed(LastingEffect):
    """A Healing roll, which a later one has to beat. It is remembered for a day."""

    what: str
    amount: int

    visible = False
    numbers: ClassVar[dict[str, str]] = {"amount": "The roll to beat"}

    @property
    def label(self) -> str:
        return "Healed"

    def detail(self, bearer: Fighter) -> str:
        return f"more Healing must beat {self.amount} {name_of(self.what, bearer)}, {super().detail(bearer)}"


def best_healing(earlier: Iterable[Healed], what: str, reuse_after: int) -> int:
    recent = (each for each in earlier if each.what == what and DAY - (each.remaining or 0) < reuse_after)
    return max((each.amount for each in recent), default=0)
