"""The figures that a write-up states about itself: its cost, Active Points, Real Cost and END."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.core.numbers import plain
from rules.costs.pricing import Priced

COST = re.compile(r"(-?\d{1,6}(?:\.5)?)([fvum]?)(?: (?:pts?|points?)\b\.?:?)?\s+(?=\S)(?!1/2 ?d6)", re.I)
END = re.compile(
    r"(?<! [+-])(?<!real cost:)\s+(?:\[END [^\[\]]{1,20}\](?: \[\d{1,6}\])?|(?:\d{1,5}\s+)?\[\d[^\[\]]{0,20}\]"
    r"|(?:(?:- )?END[:=]? ?)?\d{1,5}|var(?:ies)?\.?)$|(?<=\))[,;.]? \(?[1-9]\d{0,4} END\)?$",
    re.I,
)
# It may be a size instead: `Mental Defense: 5 points`, `Follower (50 points)`.
LAST_COST = re.compile(
    r"(?:(?:(?<=\))[:.]?|:| [=-]) (\d{1,4}) (?:Character )?(?:points?|pts)| \((\d{1,4})(?: points?| pts)?\))\.?$", re.I
)
_ACTIVE = re.compile(
    r",? ?[(\[](?:(\d{1,9}) (?:Active(?: Points?| Cost)?|APs?)|Active (?:Points|Cost):? (\d{1,9}))[)\]]"
    r"|\bActive (?:Points|Cost): ?(\d{1,9})\.?|[,;.] (\d{2,9}) (?:Active Points|APs?)(?=[,;.]|$)(?![^()]*\))",
    re.I,
)
_REAL = re.compile(
    r"[.;,]?\s?\((?:total|real) cost:? (-?\d{1,9})(?: points?)?\)|[.;,]?\s?\b(?:total|real) cost:? "
    r"(-?\d{1,9})(?: points?)?(?: \(final cost[^()]{0,40}\))?\.?"
    r"| ?[(\[](\d{1,9}) (?:Real(?: Points?| Cost)?|RPs?)[)\]]|[,;.] (\d{1,9}) (?:Real Points|RPs?)\.?$",
    re.I,
)


@dataclass(frozen=True)
class Figures:
    active: int | None = None
    real: int | None = None
    cost: Fraction | None = None  # from the cost column

    def __bool__(self) -> bool:
        return (self.active, self.real, self.cost) != (None, None, None)

    def __or__(self, other: "Figures") -> "Figures":
        """These, and the other's where these have none."""
        return Figures(**vars(other) | {name: figure for name, figure in vars(self).items() if figure is not None})

    def differences(self, priced: Priced) -> Iterator[str]:
        # HERO Designer states Active Points for what is free too, such as a native tongue.
        if self.active not in (None, priced.active) and not self.cost == priced.active == 0:
            yield f"The text says {self.active} Active Points; by the rules it is {priced.active}"
        if self.real not in (None, priced.real, priced.cost, priced.paid):
            yield f"The text says a Real Cost of {self.real}; by the rules it is {priced.real}"
        if self.cost is not None and abs(self.cost - priced.cost) >= 1:
            yield f"The text says a cost of {plain(self.cost)}; by the rules it is {priced.cost}"


def _stated(pattern: re.Pattern[str], text: str) -> list[int]:
    return [int(match[match.lastindex or 0]) for match in pattern.finditer(text)]


def is_apart(text: str, end: str) -> bool:
    """Whether the `end` of the text can only be a column: it follows a size or a bracket, is set apart, or is 0."""
    return not text.removesuffix(end)[-1:].isalpha() or "\t" in end or end == " 0" or not end.strip().isdigit()


def real_costs(text: str) -> list[int]:
    return _stated(_REAL, text)


def cut_figures(text: str) -> tuple[str, Figures]:
    """The text without its Active Points and Real Cost, and those."""
    active, real = _stated(_ACTIVE, text), real_costs(text)
    text = _ACTIVE.sub("", text) if active else text
    text = _REAL.sub("", text) if real else text
    # An Endurance Reserve from HERO Designer states Active Points twice, and neither is its whole.
    figures = Figures(active[0] if len(active) == 1 else None, real[0] if real else None)
    return re.sub(r"(?<=[)\d-])\.$", "", text.strip(" \t,;")), figures
