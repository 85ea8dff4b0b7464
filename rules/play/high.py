"""A Sheet as a campaign that rolls high shows it."""

from dataclasses import dataclass, replace
from fractions import Fraction

from rules.build.companions import split_id
from rules.checks.caps import Measure, over_the_cap
from rules.checks.findings import Finding, cap_key
from rules.core.memo import remembered
from rules.core.quantity import Quantity
from rules.core.rolling_high import TARGETS, bonus_for
from rules.costs.working import Step
from rules.effects.combat import Figure
from rules.play.success import chance, characteristic_bonus, skill_bonus
from rules.sheet import CharacteristicRow, Row, Sheet
from rules.sheet.shapes import RollStep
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


def _finding(finding: Finding, rolled: list[Measure]) -> Finding:
    """A finding is stored as a sentence, so its ending is written again from its numbers."""
    for measure in rolled:
        if split_id(finding.key)[1].startswith(cap_key(measure.key)):
            value = finding.limit + finding.by
            low, high = (over_the_cap(value, finding.limit, measure.unit, high=each) for each in (False, True))
            if finding.what.endswith(low):
                working = _explained(finding.working, Quantity.fixed(value, measure.unit))
                return replace(finding, what=finding.what.removesuffix(low) + high, working=working)
    return finding


def rolled_high(sheet: Sheet) -> Sheet:
    """For showing only: every number stays as it was, and only its wording changes."""
    if sheet.rolls_high:
        return sheet
    combat = sheet.combat
    rolled = [measure for measure in sheet.measures if measure.unit == "skill"]
    return replace(
        sheet,
        rolls_high=True,
        characteristics=tuple(map(_characteristic, sheet.characteristics)),
        parts=tuple(replace(part, rows=tuple(map(_row, part.rows))) for part in sheet.parts),
        combat=replace(combat, perception=_sense(combat.perception), senses=tuple(map(_sense, combat.senses))),
        measures=tuple(map(_measure, sheet.measures)),
        findings=tuple(_finding(finding, rolled) for finding in sheet.findings),
        companions=tuple(replace(each, sheet=rolled_high(each.sheet)) for each in sheet.companions),
    )
