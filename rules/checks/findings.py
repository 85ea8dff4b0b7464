"""A breach of the rules, as data. A finding warns; it never blocks a save."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from rules.build.edits import Abilities

BUDGET = "budget"  # the key of an overspend


@dataclass(frozen=True, kw_only=True)
class Finding:
    key: str  # names the rule and the thing that breaks it, and is the same in every revision
    what: str
    by: int = 1  # how far over
    limit: int = 0  # the cap or the budget that it is over, where the GM can move that
    working: str = ""
    mend: str = ""
    abilities: tuple[str, ...] = ()  # the ids of the abilities in it

    def covers(self, other: "Finding") -> bool:
        """Whether a GM who allowed this has allowed the other: the same thing, no larger, and with nothing new in it.

        The figures are compared too, or a breach could grow unseen each time that its cap rose.
        """
        if other.key != self.key or not set(other.abilities) <= set(self.abilities):
            return False
        return other.by <= self.by and other.limit + other.by <= self.limit + self.by


@dataclass(frozen=True)
class Mend:
    """A change that ends a finding. It is offered only while the finding stands, so it cannot be made twice."""

    key: str  # among the mends of its finding
    label: str
    change: Callable[[Abilities], Abilities] = field(compare=False)
    of: str = ""  # the id of the companion whose abilities it changes; empty for the sheet's own


Fault = tuple[Finding, tuple[Mend, ...]]  # a finding, with the mends on offer for it


def cap_key(cap: str, thing: str = "") -> str:
    """`thing` tells apart the attacks, Skills or Powers that one cap applies to."""
    return f"cap:{cap}:{thing}" if thing else f"cap:{cap}"


@dataclass(frozen=True)
class Split:
    open: tuple[Finding, ...]
    waived: tuple[Finding, ...]


def digest(findings: Iterable[Finding]) -> str:
    """Stands for exactly these breaches at these sizes, so that a form can say which ones its sender saw."""
    seen = sorted((each.key, each.by, each.limit, each.what, sorted(each.abilities)) for each in findings)
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:32]


def split_findings(findings: Iterable[Finding], allowed: Iterable[Finding]) -> Split:
    """`allowed` are the findings that a GM has waived, as they were then."""
    by_key = defaultdict(list)
    for each in allowed:
        by_key[each.key].append(each)
    still_open, waived = [], []
    for finding in findings:
        if any(each.covers(finding) for each in by_key[finding.key]):
            waived.append(finding)
        else:
            still_open.append(finding)
    return Split(tuple(still_open), tuple(waived))
