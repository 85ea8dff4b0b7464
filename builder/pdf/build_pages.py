"""What the pages after the first say: all that was bought, and its cost. `build.typ` places it."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, pairwise
from math import ceil

from builder.pdf.cells import LABEL, Data, paragraphs, printed_write_up, purse_and_load
from builder.pdf.printed import Edition
from builder.pdf.widths import UNKNOWN, ems, with_widths
from rules.checks.remarks import KIND_NAMES
from rules.core.text import points_text
from rules.sheet import CharacteristicRow, Part, Row, Sheet, wording
from rules.sheet.attack_text import attack_text
from rules.sheet.defense_text import defense_lines
from rules.sheet.wording import (
    cost_text,
    end_text,
    gear_text,
    load_text,
    perception_and_feat_lines,
    real_cost_text,
    roll_text,
    value_text,
)
from rules.wording.points import budget_text, total_text

_ABREAST = {"skills": 3, "perks": 2, "talents": 2, "complications": 2}  # columns; the other sections have one
_COLUMN_HEADS = {
    "skills": "Skill",
    "perks": "Perk",
    "talents": "Talent",
    "martial_arts": "Maneuver",
    "powers": "Power",
    "complications": "Complication",
    "equipment": "Item",
}
_CAUTIONS = {"stop": KIND_NAMES["stop"], "caution": KIND_NAMES["caution"]}
_LINE = 125  # letters across the page, roughly
_SERIF = 1.55  # The most by which a name in the serif is wider than `ems` says.
_INDENT = 1  # em


def _steps(row: Row | CharacteristicRow, edition: Edition) -> list[list[str]]:
    return [[step.label, step.text] for step in row.working] if edition == "gm" else []


def _is_changed(row: CharacteristicRow) -> bool:
    return bool(row.cost) or row.value.always != row.start or row.value.most != row.start


def characteristics_part(sheet: Sheet, edition: Edition) -> Data:
    bought = {row.id: row for row in sheet.part("characteristics").rows}
    rows = sheet.characteristics
    remarks = []
    for row in rows:
        text = printed_write_up(bought[row.id], edition) if row.text else ""
        notes = "\n".join(paragraphs(bought[row.id].notes)) if row.id in bought else ""
        working = _steps(row, edition) if _is_changed(row) else []
        if row.text or notes or working:
            remarks.append(
                {"name": row.name, "text": text, "notes": notes, "working": working, "gear": "", "marks": []}
            )
    return {
        "points": points_text(sheet.points.by_section["characteristics"]),
        "bought": [[f"{row.name} {value_text(row)}", str(row.cost)] for row in rows if row.cost],
        "remarks": remarks,
    }


def points_part(sheet: Sheet) -> Data:
    points = sheet.points
    if points.budgeted:
        left = ["Overspent", str(-points.left)] if points.left < 0 else ["Unspent", str(points.unspent)]
        totals = [["Spent", str(points.spent)], left]
    else:
        totals = [["Total", str(points.spent)]]

    return {
        "totals": totals,
        "headline": total_text(points),
        "working": budget_text(points),
    }


def _marks(row: Row, edition: Edition) -> list[str]:
    caution = _CAUTIONS.get(row.caution, "") if edition == "gm" else ""
    unpriced = row.unpriced if edition != "play" else ""
    return [mark for mark in (caution, unpriced, row.no_roll) if mark]


def _entry(row: Row, edition: Edition) -> tuple[Data, float]:
    """With its width, if it could be one line."""
    marks = _marks(row, edition)
    heading = row.is_list and not row.name.strip() and len(row.text) <= LABEL
    name = row.name.strip() or (row.text if heading else "")
    text = "" if heading else printed_write_up(row, edition)
    notes = "\n".join(paragraphs(row.notes))
    working = _steps(row, edition)
    gear = ", ".join(filter(None, (real_cost_text(row), gear_text(row))))
    entry: Data = {
        "name": name,
        "text": text,
        "notes": notes,
        "depth": row.depth,
        "gear": gear,
        "marks": marks,
        "working": working,
        # A short entry stays on one page; a long one has to break.
        "long": len(name + text + notes + "".join(map("".join, working))) > 900 or notes.count("\n") > 8,
    }
    if notes or working or gear or marks:
        return entry, UNKNOWN
    width = row.depth * _INDENT + _SERIF * ems(name and f"{name}: ") + ems(text, "Regular")
    return entry, ceil(1000 * width) / 1000  # `_has_long_word` would take a long decimal for a word


def _abilities(rows: Sequence[Row], has: dict[str, bool], edition: Edition) -> Data:
    cells, widths = [], []
    for row in rows:
        entry, width = _entry(row, edition)
        before, after = [], []
        if has["cost"]:
            before.append("" if row.part else cost_text(row))
        if has["roll"]:
            after.append(roll_text(row))
        if has["end"]:
            after.append(end_text(row))
        cells.append([*before, entry, *after])
        widths.append([*map(ems, before), width, *map(ems, after)])
    return with_widths(cells, widths)


def _columns(rows: Sequence[Row], count: int, edition: Edition) -> list[Sequence[Row]]:
    """Up to `count` columns of about the same height, parted outside a list where that is nearly as even."""
    if not rows:
        return []
    count = min(count, len(rows))
    letters = _LINE // count
    least = 2 if edition == "gm" else 1  # the working has a line of its own
    lines = [least + (len(row.name) + len(row.text) + len(row.notes)) // letters for row in rows]
    above = list(accumulate(lines))

    def unevenness(cut: int, share: int) -> float:
        return abs(above[cut - 1] - above[-1] * share / count - 0.5) + (3 if rows[cut].depth else 0)

    cuts = {share: min(range(1, len(rows)), key=partial(unevenness, share=share)) for share in range(1, count)}
    # One long entry beside an empty column would waste the page.
    if any(unevenness(cut, share) > max(6, above[-1] / 4) for share, cut in cuts.items()):
        return [rows]
    return [rows[start:end] for start, end in pairwise(sorted({0, *cuts.values(), len(rows)}))]


def _is_sundry(row: Row, edition: Edition) -> bool:
    """Gear that is only a name, a weight and a price, and so needs no row of its own."""
    if edition == "gm" or not row.equipment or not row.name.strip() or row.depth or row.priced.members:
        return False
    return not (row.text or row.notes.strip() or row.cost or row.unpriced or end_text(row) or roll_text(row))


def section_part(part: Part, edition: Edition) -> Data:
    rows = [row for row in part.rows if edition == "gm" or not row.part or row.notes.strip()]
    sundries = [[row.name.strip(), gear_text(row)] for row in rows if _is_sundry(row, edition)]
    rows = [row for row in rows if not _is_sundry(row, edition)]
    columns = _columns(rows, _ABREAST.get(part.section, 1), edition)
    priced = edition != "play" and (part.section != "equipment" or bool(part.points))
    has = {"cost": priced, "roll": any(roll_text(row) for row in rows), "end": any(end_text(row) for row in rows)}
    return {
        "name": part.name,
        "head": _COLUMN_HEADS[part.section],
        "points": points_text(part.points) if priced else "",
        "has": has,
        # Costs and rolls explain themselves, but END needs its heading.
        "headed": has["end"] or part.section == "powers",
        "sundries": sundries,
        "columns": [_abilities(column, has, edition) for column in columns],
    }


def combat_working(sheet: Sheet) -> list[list[str]]:
    combat = sheet.combat
    figures = (
        *wording.lines((*combat.size, *combat.values)),
        *defense_lines(sheet),
        *wording.lines(combat.movement),
        *perception_and_feat_lines(sheet),
        *wording.lines(combat.senses),
    )
    attacks = [
        [attack.name, attack_text(attack).damage, ". ".join(f"{step.label}: {step.text}" for step in attack.working)]
        for attack in sheet.attacks
    ]
    load = [["Load", load_text(sheet.load), sheet.load.working]] if purse_and_load(sheet) else []
    return [*([figure.name, figure.value, figure.working] for figure in figures), *load, *attacks]
