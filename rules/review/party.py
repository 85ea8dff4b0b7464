"""Several characters side by side. Everything per character is in the order of the Sheets given."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.build import PAID_SECTIONS, SECTION_NAMES, Section
from rules.checks.caps import Measure
from rules.core.quantity import Quantity
from rules.core.rounding import round_benefit
from rules.core.text import caseless
from rules.sheet import Row, Sheet


@dataclass(frozen=True)
class MeasureRow:
    key: str
    name: str
    cells: tuple[Measure, ...]


@dataclass(frozen=True)
class BarSection:
    """One stretch of a bar that is 100 wide."""

    section: Section
    name: str
    points: int
    start: int
    percent: int


@dataclass(frozen=True)
class Holder:
    index: int  # among the Sheets
    name: str
    roll: int | None
    rolls: Quantity | None


@dataclass(frozen=True)
class SkillRow:
    name: str
    holders: tuple[Holder, ...]  # the best roll first


@dataclass(frozen=True)
class Hook:
    index: int
    name: str  # the character's
    id: str
    kind: str
    text: str
    notes: str
    points: int


@dataclass(frozen=True, kw_only=True)
class Party:
    names: tuple[str, ...]
    measures: tuple[MeasureRow, ...]
    spending: tuple[tuple[BarSection, ...], ...]
    skills: tuple[SkillRow, ...]
    hooks: tuple[Hook, ...]


def party_of(sheets: Sequence[Sheet]) -> Party:
    names = tuple(sheet.profile.name or "Unnamed" for sheet in sheets)
    return Party(
        names=names,
        measures=_measure_rows(sheets),
        spending=tuple(map(shares, sheets)),
        skills=_skills(sheets, names),
        hooks=tuple(hook for index, sheet in enumerate(sheets) for hook in _hooks(index, names[index], sheet)),
    )


def _measure_rows(sheets: Sequence[Sheet]) -> tuple[MeasureRow, ...]:
    """Those that every sheet has. A revision from before a Characteristic was capped has no measure of it."""
    by_key: dict[str, list[Measure]] = {}
    for measure in (measure for sheet in sheets for measure in sheet.measures):
        by_key.setdefault(measure.key, []).append(measure)
    return tuple(
        MeasureRow(key, cells[0].name, tuple(cells)) for key, cells in by_key.items() if len(cells) == len(sheets)
    )


def shares(sheet: Sheet) -> tuple[BarSection, ...]:
    """Whole percentages that add up to 100, for the sections with points in them."""
    spent = {section: points for section in PAID_SECTIONS if (points := sheet.points.by_section[section]) > 0}
    whole = sum(spent.values())
    found = []
    so_far = start = 0
    for section, points in spent.items():
        so_far += points
        end = round_benefit(Fraction(100 * so_far, whole))
        found.append(BarSection(section, SECTION_NAMES[section], points, start, end - start))
        start = end
    return tuple(found)


def _shared_skill(row: Row) -> tuple[str, str, str] | None:
    """For a Skill with a roll, or a language: its entry's key, its subject and its name for the whole party."""
    entry, ability = row.priced.entry, row.priced.ability
    if entry.kind != "skill" or ability.training == "levels-only" or (row.roll is None and entry.pricing != "language"):
        return None
    if entry.custom or (entry.subject and not ability.subject):
        return entry.key, ability.label or row.title, row.title
    if entry.subject:
        return entry.key, ability.subject, f"{entry.name}: {ability.subject}"
    return entry.key, "", entry.name


def _skills(sheets: Sequence[Sheet], names: Sequence[str]) -> tuple[SkillRow, ...]:
    found: dict[tuple[str, str], tuple[str, dict[int, Holder]]] = {}
    for index, sheet in enumerate(sheets):
        for row in sheet.rows():
            if skill := _shared_skill(row):
                key, subject, name = skill
                holders = found.setdefault((key, caseless(subject)), (name, {}))[1]
                if index not in holders or (row.roll or 0) > (holders[index].roll or 0):
                    holders[index] = Holder(index, names[index], row.roll, row.rolls)
    return tuple(
        SkillRow(name, tuple(sorted(holders.values(), key=lambda holder: -(holder.roll or 0))))
        for name, holders in sorted(found.values(), key=lambda each: each[0].casefold())
    )


def _hooks(index: int, name: str, sheet: Sheet) -> list[Hook]:
    rows = sorted((row for row in sheet.part("complications").rows if not row.is_list), key=lambda row: -row.cost)
    return [
        Hook(
            index,
            name,
            row.id,
            row.priced.entry.name,
            ": ".join(part for part in (row.name, row.text) if part),
            row.notes,
            row.cost,
        )
        for row in rows
    ]
