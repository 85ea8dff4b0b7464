"""A breach of the rules, as data. A finding warns; it never blocks a save."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Finding:
    key: str  # the same breach has the same key in every revision, so that a waiver can follow it
    what: str
    by: int = 1  # how far over; a waiver lapses when this grows
    working: str = ""
    mend: str = ""
    abilities: tuple[str, ...] = ()  # the ids of the abilities in it


@dataclass(frozen=True)
class Split:
    open: tuple[Finding, ...]
    waived: tuple[Finding, ...]
    lapsed: frozenset[str]  # the keys of open findings that have outgrown a waiver


def digest(findings: Iterable[Finding]) -> str:
    """Stands for exactly these breaches at these sizes, so that a form can say which ones its sender saw."""
    return hashlib.sha256(repr(sorted((each.key, each.by, each.what) for each in findings)).encode()).hexdigest()[:32]


def split_findings(findings: Iterable[Finding], waivers: Iterable[tuple[str, int]]) -> Split:
    """Each waiver is the `key` and the `by` of a finding as the GM saw it."""
    allowed = dict(sorted(waivers))  # of several for one key, the largest stands
    still_open: list[Finding] = []
    waived: list[Finding] = []
    for finding in findings:
        covered = finding.key in allowed and finding.by <= allowed[finding.key]
        (waived if covered else still_open).append(finding)
    return Split(tuple(still_open), tuple(waived), frozenset(each.key for each in still_open if each.key in allowed))
