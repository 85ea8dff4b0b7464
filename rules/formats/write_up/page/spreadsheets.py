"""A table whose cells are parted by tabs or bars, with columns such as Name, Write-up, Weight and Price."""

import re
from dataclasses import replace

from rules.formats.write_up.page.columns import Columns
from rules.formats.write_up.page.lines import MAX_NOTES, Line
from rules.wording.phrases import NAMING, typed

_FIGURE = re.compile(r"[\d,. /]+")
_UNIT = re.compile(r"\b(?:lbs?|kg|[gsc]p|gold|silver|copper)\b", re.I)
_BLANK = re.compile(r"-*|n/a", re.I)


def spreadsheet_columns(line: Line) -> Columns | None:
    """If the line heads a table that says more than a book's `Cost Powers END` does."""
    columns = Columns(tuple(map(_unquoted, line.cells)))
    kinds = [kind for kind, heading in zip(columns.kinds, columns.headings, strict=True) if heading]
    if "name" not in kinds or columns.has_values or re.search(r"\d|maneuver|martial", line.text, re.I):
        return None
    more = [kind for kind in kinds if kind not in ("cost", "end", "value")]
    return columns if len(more) > 1 and sum(map(bool, kinds)) >= 2 else None


def as_entry(row: Line, columns: Columns) -> Line:
    """The row as a write-up. A cell that has no place in one is kept in its notes."""
    cells = [
        (kind, heading, _unquoted(cell))
        for kind, heading, cell in zip(columns.kinds, columns.headings, row.cells, strict=False)
        if not _BLANK.fullmatch(cell)
    ]
    extra = [("", "", cell) for cell in row.cells[len(columns.kinds) :] if cell]
    name = next((cell for cell in cells if cell[0] == "name"), ("", "", ""))
    others = [cell for cell in cells + extra if cell is not name]
    is_gear = bool({"price", "weight"} & set(columns.kinds))
    row = replace(row, setting=replace(row.setting, section="equipment") if is_gear else row.setting)

    def written(text: str) -> str:
        return f"{typed(name[2], NAMING)}: {text}" if name[2] else text

    wordy = [cell for cell in others if cell[0] in ("name", "text", "notes", "")]
    write_up = next((cell for cell in wordy if not replace(row, text=written(cell[2])).parsed.doubts), None)
    write_up = write_up or next((cell for cell in wordy if cell[0] in ("name", "text")), None)
    cost, text, gear, notes = "", written(write_up[2]) if write_up else name[2], [], []
    for kind, heading, cell in (each for each in others if each is not write_up):
        if kind in ("cost", "value") and re.fullmatch(r"-?\d+[fvum]?", cell) and not _UNIT.search(heading):
            cost = cell
        elif kind in ("price", "cost", "value"):
            gear.append(f"Price: {_with_unit(cell, heading, 'sp')}")
        elif kind == "weight":
            gear.append(f"Weight: {_with_unit(cell, heading, 'kg')}")
        elif kind == "quantity":
            gear.append(f"x{cell}")
        elif kind == "roll":
            text += f" {cell}"
        elif kind in ("active", "real"):
            text += f" ({cell} {kind.title()} Points)"
        elif kind != "end":
            notes.append(cell if kind == "notes" or not heading else f"{heading}: {cell}")
    text = f"{cost} {text}" + (f" ({', '.join(gear)})" if gear else "")
    return replace(row, text=text.strip() or row.text, notes="\n".join(notes)[:MAX_NOTES], is_row=True)


def _unquoted(cell: str) -> str:
    """A spreadsheet quotes a cell that has a comma or a quotation mark in it."""
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _with_unit(cell: str, heading: str, usual: str) -> str:
    cell = re.sub(r"(?<=\d),(?=\d\d?\b)", ".", cell)
    unit = _UNIT.search(heading)
    return f"{cell} {unit[0] if unit else usual}" if _FIGURE.fullmatch(cell) else cell
