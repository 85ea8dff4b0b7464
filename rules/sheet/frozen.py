"""The figures that a revision keeps as they were, whatever a later catalogue would make of the same choices."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.checks.findings import Finding
from rules.costs.budget import Points
from rules.costs.working import Step
from rules.sheet.shapes import CharacteristicRow, CompanionSheet, Row, Sheet

_AS_THEN = Step("Cost", "as it was priced when this revision was submitted")


class Cost(NamedTuple):
    active: int
    real: int
    cost: int
    end: int


@dataclass(frozen=True, kw_only=True)
class FrozenFigures:
    costs: dict[str, Cost] = field(default_factory=dict)  # by ability id
    findings: tuple[Finding, ...] = ()
    companions: "dict[str, FrozenCompanion]" = field(default_factory=dict)  # by id


@dataclass(frozen=True, kw_only=True)
class FrozenCompanion:
    points: Points
    figures: FrozenFigures


def _cost_of(row: Row) -> Cost:
    return Cost(row.active, row.real, row.cost, row.end)


def frozen_figures(sheet: Sheet) -> FrozenFigures:
    companions = {
        each.id: FrozenCompanion(points=each.sheet.points, figures=frozen_figures(each.sheet))
        for each in sheet.companions
    }
    costs = {row.id: _cost_of(row) for row in sheet.rows()}
    return FrozenFigures(costs=costs, findings=sheet.findings, companions=companions)


def with_frozen(sheet: Sheet, points: Points, figures: FrozenFigures) -> Sheet:
    """`sheet` is made today, from the revision's choices and rules."""

    def as_then(row: Row) -> Row:
        then = figures.costs.get(row.id)
        if then is None or then == _cost_of(row):
            return row
        return replace(row, **then._asdict(), working=(_AS_THEN,))

    def characteristic_as_then(row: CharacteristicRow) -> CharacteristicRow:
        then = figures.costs.get(row.id)
        return row if then is None or then.cost == row.cost else replace(row, cost=then.cost, working=(_AS_THEN,))

    def companion_as_then(companion: CompanionSheet) -> CompanionSheet:
        then = figures.companions[companion.id]
        return replace(companion, sheet=with_frozen(companion.sheet, then.points, then.figures))

    paid = points.by_section | {"complications": points.complications}
    return replace(
        sheet,
        points=points,
        findings=figures.findings,
        companions=tuple(map(companion_as_then, sheet.companions)),
        characteristics=tuple(map(characteristic_as_then, sheet.characteristics)),
        parts=tuple(
            replace(part, points=paid.get(part.section, part.points), rows=tuple(map(as_then, part.rows)))
            for part in sheet.parts
        ),
    )
