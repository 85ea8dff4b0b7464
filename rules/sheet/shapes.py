"""The Sheet and its rows."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.build import Profile, Section
from rules.catalogue import Catalogue
from rules.checks.caps import Measure
from rules.checks.findings import Finding
from rules.checks.remarks import Remark
from rules.costs.budget import Points
from rules.costs.working import Step
from rules.effects.attacks.attack import Attack
from rules.effects.combat import Combat
from rules.effects.equipment.load import Load


@dataclass(frozen=True, kw_only=True)
class Row:
    """One ability."""

    id: str
    key: str
    title: str  # a short name to refer to it by
    name: str  # the player's own name for it, if any
    text: str  # the write-up that follows the name
    notes: str
    depth: int
    part: bool  # priced and written out within the row above it
    active: int
    real: int
    cost: int
    cost_text: str  # `3f` for a fixed slot
    end: int
    end_text: str  # `[4]` for Charges
    roll: int | None
    roll_text: str  # `12-/14-` where Powers raise it; for a spell, the roll to cast it
    skill: str  # for a Skill with a roll, or a language: its name as the whole party would share it
    spell: bool
    gear: str  # weight, price, and whether it is worn or stowed
    origin: str  # the library item that it came from
    unofficial: bool
    caution: str
    unpriced: str
    working: tuple[Step, ...]


@dataclass(frozen=True, kw_only=True)
class CharacteristicRow:
    id: str
    key: str
    name: str
    own: int  # as bought, before Powers
    value_text: str  # `15/25`
    raised: bool  # by a Power or by gear
    roll: int | None
    roll_text: str
    start: int
    cost: int
    text: str  # its adders and modifiers, if it has any
    working: tuple[Step, ...]


@dataclass(frozen=True, kw_only=True)
class Part:
    """One section of the sheet."""

    section: Section
    name: str
    points: int
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Trait:
    """Who the character is: `Race`, `Drothmal`."""

    name: str
    value: str
    unofficial: bool = False


@dataclass(frozen=True, kw_only=True)
class Sheet:
    catalogue: Catalogue  # where the keys of its rows are found
    profile: Profile
    traits: tuple[Trait, ...]  # the templates taken, then the patron
    purse: str  # `3 gold, 12 silver`; empty where there is no coin
    load: Load
    points: Points
    characteristics: tuple[CharacteristicRow, ...]
    parts: tuple[Part, ...]
    combat: Combat
    attacks: tuple[Attack, ...]
    measures: tuple[Measure, ...]  # the same keys in the same order on every sheet
    findings: tuple[Finding, ...]
    review: tuple[Remark, ...]

    def part(self, section: Section) -> Part:
        return next(part for part in self.parts if part.section == section)

    def rows(self) -> Iterator[Row]:
        return (row for part in self.parts for row in part.rows)
