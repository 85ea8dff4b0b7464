"""A Sheet as a campaign that rolls high shows it."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.catalogue import Catalogue
from rules.checks.caps import Measure
from rules.checks.findings import Finding
from rules.costs.working import Step
from rules.effects.combat import Figure
from rules.play.rollables import perceptions, roll_kind
from rules.play.success import TARGETS, RollKind, bonus_for, chance, characteristic_bonus, skill_bonus
from rules.sheet import CharacteristicRow, Row, Sheet

_ROLL = re.compile(r"(-?\d+)-")
_ENCLOSED = re.compile(r"“[^”]*”|\([^()“]*\)")
_FIXED_ROLL = re.compile(r"(?<=Requires A Roll \()(\d+)- roll")
_OVER_THE_CAP = re.compile(r"-?\d+-, over the cap of \d+-$")
_TO_BEAT = (
    Figure(
        "Characteristic, Skill target",
        f"{TARGETS['characteristic']}, {TARGETS['skill']}",
        "Meet or beat it with 3d6 plus the bonus. A natural 18 always succeeds, and a natural 3 always fails",
    ),
    Figure(
        "Attack, Knockback target",
        f"{TARGETS['attack']} + DCV, {TARGETS['knockback']}",
        "An attack adds OCV to 3d6, and the GM gives the bonus for Knockback",
    ),
)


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


def _bonuses(text: str, kind: RollKind) -> str:
    """Only for text that holds no word of the user's."""
    return _ROLL.sub(lambda roll: f"{bonus_for(int(roll[1]), kind):+}", text)


def _explained(working: str, kind: RollKind) -> str:
    return f"{working}; rolling high, that less {-bonus_for(0, kind)} is the bonus against {TARGETS[kind]}"


def _steps(steps: tuple[Step, ...], kind: RollKind) -> tuple[Step, ...]:
    rolls = ("Roll", "Roll with Powers")
    return tuple(Step(step.label, _explained(step.text, kind)) if step.label in rolls else step for step in steps)


def _write_up(row: Row, kind: RollKind, catalogue: Catalogue) -> str:
    """The roll is the last thing in its clause but for brackets. The user's own words may look like one."""
    bare, found = row.text, 1
    while found:
        bare, found = _ENCLOSED.subn(lambda enclosed: "_" * len(enclosed[0]), bare)
    start = max(0, bare.find(f": {catalogue.abilities[row.key].name} "))
    if match := re.compile(rf"(?<= ){row.roll}-(?=[ _]*(?:$|[,;]))").search(bare, start):
        return row.text[: match.start()] + _bonuses(match[0], kind) + row.text[match.end() :]
    return row.text


def _row(row: Row, catalogue: Catalogue) -> Row:
    if _FIXED_ROLL.search(row.text):
        text = _FIXED_ROLL.sub(lambda roll: f"{skill_bonus(int(roll[1])):+} against {TARGETS['skill']}", row.text)
        row = replace(row, text=text)
    if not row.roll_text.endswith("-"):
        return row
    kind = roll_kind(row, catalogue)
    return replace(
        row,
        text=_write_up(row, kind, catalogue),
        roll_text=_bonuses(row.roll_text, kind),
        working=_steps(row.working, kind),
    )


def _characteristic(row: CharacteristicRow) -> CharacteristicRow:
    if not row.roll_text.endswith("-"):
        return row
    kind: RollKind = "characteristic"
    return replace(row, roll_text=_bonuses(row.roll_text, kind), working=_steps(row.working, kind))


def _sense(figure: Figure) -> Figure:
    if not figure.value.endswith("-"):
        return figure
    kind: RollKind = "characteristic"
    return replace(figure, value=_bonuses(figure.value, kind), working=_explained(figure.working, kind))


def _measure(measure: Measure) -> Measure:
    if measure.key != "skill-roll":
        return measure
    return replace(
        measure,
        text=_bonuses(measure.text, "skill"),
        cap_text=_bonuses(measure.cap_text, "skill"),
        working=_explained(measure.working, "skill") if measure.text.endswith("-") else measure.working,
    )


def _finding(finding: Finding) -> Finding:
    if not finding.key.startswith("cap:skill-roll") or not _OVER_THE_CAP.search(finding.what):
        return finding
    what = _OVER_THE_CAP.sub(lambda end: _bonuses(end[0], "skill"), finding.what)
    return replace(finding, what=what, working=_explained(finding.working, "skill"))


def rolled_high(sheet: Sheet) -> Sheet:
    """For showing only: every number, such as a row's `roll`, stays as it was."""
    combat, perceiving = sheet.combat, perceptions(sheet)
    other = (_sense(each) if each in perceiving else each for each in combat.other if each not in _TO_BEAT)
    return replace(
        sheet,
        characteristics=tuple(map(_characteristic, sheet.characteristics)),
        parts=tuple(
            replace(part, rows=tuple(_row(each, sheet.catalogue) for each in part.rows)) for part in sheet.parts
        ),
        combat=replace(
            combat,
            other=(*other, *_TO_BEAT),
            senses=tuple(map(_sense, combat.senses)),
        ),
        measures=tuple(map(_measure, sheet.measures)),
        findings=tuple(map(_finding, sheet.findings)),
    )
