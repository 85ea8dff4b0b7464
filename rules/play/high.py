"""A Sheet as a campaign that rolls high shows it."""

from dataclasses import dataclass, replace
from fractions import Fraction

from rules.checks.caps import CAPS, Measure, over_the_cap
from rules.checks.findings import Finding, cap_key
from rules.core.memo import remembered
from rules.core.quantity import Quantity
from rules.core.rolling_high import TARGETS, bonus_for
from rules.costs.working import Step
from rules.effects.combat import Figure
from rules.effects.skills import title_with_subject
from rules.play.success import chance, characteristic_bonus, skill_bonus
from rules.sheet import CharacteristicRow, Row, Sheet
from rules.sheet.companions import as_owners_finding
from rules.sheet.shapes import CompanionSheet, RollStep
from rules.sheet.wording import write_up_of


@dataclass(frozen=True)
class Conversion:
    roll: str
    characteristic: str
    skill: str
    chance: Fraction


def conversion_table() -> list[Conversion]:
    """For rolls printed in the books."""
    return [
        Conversion(f"{roll}-", f"{characteristic_bonus(roll):+}", f"{skill_bonus(roll):+}", chance(roll))
        for roll in range(3, 19)
    ]


def _high(rolls: Quantity | None) -> Quantity | None:
    return replace(rolls, high=True) if rolls else None


def _explained(working: str, rolls: Quantity | None) -> str:
    if not rolls or not (kind := rolls.roll_kind):
        return working
    return f"{working}; rolling high, that less {-bonus_for(0, kind)} is the bonus against {TARGETS[kind]}"


def _steps(steps: tuple[Step, ...], rolls: Quantity | None) -> tuple[Step, ...]:
    return tuple(
        replace(step, text=_explained(step.text, rolls)) if isinstance(step, RollStep) else step for step in steps
    )


@remembered
def _row(row: Row) -> Row:
    row = replace(row, rolls_high=True, rolls=_high(row.rolls), working=_steps(row.working, row.rolls))
    return replace(row, text=write_up_of(row))


@remembered
def _characteristic(row: CharacteristicRow) -> CharacteristicRow:
    return replace(row, rolls=_high(row.rolls), working=_steps(row.working, row.rolls))


def _sense(figure: Figure) -> Figure:
    return replace(figure, amount=_high(figure.amount), working=_explained(figure.working, figure.amount))


def _measure(measure: Measure) -> Measure:
    rolls = Quantity.fixed(measure.value, measure.unit) if measure.applies else None
    return replace(measure, high=True, working=_explained(measure.working, rolls))


def _finding(finding: Finding, sheet: Sheet) -> Finding:
    """That of a Skill's roll is worded again from its numbers. Its first ability is the Skill."""
    cap = next((row for row in CAPS if row.unit == "skill" and finding.key.startswith(cap_key(row.key))), None)
    skill = cap and next((row.priced for row in sheet.rows() if row.id in finding.abilities[:1]), None)
    if not cap or not skill:
        return finding
    value = finding.limit + finding.by
    return replace(
        finding,
        what=over_the_cap(cap, title_with_subject(skill), value, finding.limit, high=True),
        working=_explained(finding.working, Quantity.fixed(value, cap.unit)),
    )


def _findings(sheet: Sheet, companions: tuple[CompanionSheet, ...]) -> tuple[Finding, ...]:
    """`companions` already roll high."""
    theirs = (as_owners_finding(finding, each) for each in companions for finding in each.sheet.findings)
    by_key = {finding.key: finding for finding in theirs}
    return tuple(by_key.get(finding.key) or _finding(finding, sheet) for finding in sheet.findings)


def rolled_high(sheet: Sheet) -> Sheet:
    """For showing only: every number stays as it was, and only its wording changes."""
    if sheet.rolls_high:
        return sheet
    combat = sheet.combat
    companions = tuple(replace(each, sheet=rolled_high(each.sheet)) for each in sheet.companions)
    return replace(
        sheet,
        rolls_high=True,
        characteristics=tuple(map(_characteristic, sheet.characteristics)),
        parts=tuple(replace(part, rows=tuple(map(_row, part.rows))) for part in sheet.parts),
        combat=replace(combat, perception=_sense(combat.perception), senses=tuple(map(_sense, combat.senses))),
        measures=tuple(map(_measure, sheet.measures)),
        findings=_findings(sheet, companions),
        companions=companions,
    )
