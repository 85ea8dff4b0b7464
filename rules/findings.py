"""A breach of the rules, as data. A finding warns; it never blocks a save."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Finding:
    key: str  # the same breach has the same key in every revision, so that a waiver can follow it
    what: str
    by: int = 1  # how far over; a waiver lapses when this grows
    working: str = ""
    mend: str = ""
    abilities: tuple[str, ...] = ()  # the ids of the abilities in it
