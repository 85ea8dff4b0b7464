"""A table whose cells are parted by tabs or bars, with columns such as Name, Write-up, Weight and Price."""

import re
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from rules.catalogue.tables import tables
from rules.formats.guessing.weapons import weapon_group_in
from rules.formats.write_up.page.headings import Columns
from rules.formats.write_up.page.lines import MAX_NOTES, Line
from rules.formats.write_up.page.sorting import Page
from rules.wording.phrases import NAMING, typed
from rules.wording.words import key

_FIGURE = re.compile(r"[\d,. /]+")
_UNIT = re.compile(r"\b(?:lbs?|kg|[gsc]p|gold|silver|copper)\b", re.I)
_BARE_DICE = re.compile(r"((?:\d\d?|(?:\d )?1/2) ?d6(?: ?[+-] ?1)?) ?\(?(N|K|Normal|Killing)?\)?", re.I)
_AFTER_WRITE_UP = {"roll": " {}", "active": " ({} Active Points)", "real": " ({} Real Points)", "end": ""}
_WEAPON_COLUMNS = (
    (re.compile(r"STUN ?(?:x|Mult|Mod)", re.I), ", +{} Increased STUN Multiplier"),
    (re.compile(r"STR\b", re.I), "; STR Minimum {}"),
)
_BLANK = re.compile(r"-*|n/a", re.I)


def spreadsheet_columns(line: Line) -> Columns | None:
    """If the line heads a table that says more than a book's `Cost Powers END` does."""
    columns = Columns(tuple(map(_unquoted, line.cells)))
    kinds = [kind for kind, heading in zip(columns.kinds, columns.headings, strict=True) if heading]
    if "name" not in kinds or columns.has_values or re.search(r"\d|maneuver|martial", line.text, re.I):
        return None
    more = [kind for kind in kinds if kind not in ("cost", "end", "value")]
    return columns if len(more) > 1 and sum(map(bool, kinds)) >= 2 else None


class _Cell(NamedTuple):
    kind: str
    heading: str
    text: str


def take_row(page: Page, row: Line) -> list[Line]:
    """The row as a write-up. A cell that has no place in one is kept in its notes."""
    if not page.spreadsheet or not row.cells:
        return []
    columns = page.spreadsheet
    headed = zip_longest(columns.kinds, columns.headings, map(_unquoted, row.cells), fillvalue="")
    cells = [_Cell(*cell) for cell in headed if not _BLANK.fullmatch(cell[2])]
    name = next((cell for cell in cells if cell.kind == "name"), None)
    if name and key(name.text) in (("total",), ("subtotal",), ("grand", "total")):
        return [replace(row, role="figures")]
    cells = [cell for cell in cells if cell is not name]
    if {"price", "weight"} & set(columns.kinds):
        row = replace(row, setting=replace(row.setting, section="equipment"))

    def named(text: str) -> str:
        return f"{typed(name.text, NAMING)}: {text}" if name else text

    wordy = [cell for cell in cells if cell.kind in ("name", "text", "notes", "")]
    write_up = next((cell for cell in wordy if not replace(row, text=named(cell.text)).parsed.doubts), None)
    write_up = write_up or next((cell for cell in wordy if cell.kind in ("name", "text")), None)
    text, remarks = name.text if name else "", []
    if write_up and row.setting.section == "equipment" and (attack := _attack(text, write_up, cells)):
        text, remarks = named(attack), [f"“{write_up.text}” was taken for {attack}"]
    elif write_up:
        text = named(write_up.text)
    text, notes = _with_cells(text, [cell for cell in cells if cell is not write_up])
    return [replace(row, role="row", text=text or row.text, notes=notes[:MAX_NOTES], remarks=remarks)]


def _attack(name: str, damage: _Cell, cells: list[_Cell]) -> str:
    """A weapon's bare dice are Killing Damage unless marked `N`, and Hand-To-Hand unless it is shot or has a range."""
    dice = _BARE_DICE.fullmatch(damage.text)
    if not dice or key(damage.heading) != ("damage",):
        return ""
    said = {word.lower() for word in (dice[2] or "", *(cell.text for cell in cells))}
    is_shot = any(group.ranged and group.key == weapon_group_in(name) for group in tables().weapon_groups)
    has_range = "ranged" in said or any(cell.kind == "range" and re.search(r"\d", cell.text) for cell in cells)
    killing, normal = ("RKA ", "Blast ") if is_shot or has_range else ("HKA ", "HA +")
    text = (normal if said & {"n", "normal"} else killing) + dice[1]
    for heading, modifier in _WEAPON_COLUMNS:
        figures = (re.match(r"\+?([1-9]\d?)\b", cell.text) for cell in cells if heading.match(cell.heading))
        text += "".join(modifier.format(figure[1]) for figure in figures if figure)
    return text


def _with_cells(text: str, cells: list[_Cell]) -> tuple[str, str]:
    """The write-up with the figures that the cells give; and the other cells, as notes."""
    cost, gear, notes = "", [], []
    for kind, heading, cell in cells:
        if kind in ("cost", "value") and re.fullmatch(r"-?\d+[fvum]?", cell) and not _UNIT.search(heading):
            cost = cell
        elif kind in ("price", "cost", "value"):
            gear.append(f"Price: {_with_unit(cell, heading, 'sp')}")
        elif kind == "weight":
            gear.append(f"Weight: {_with_unit(cell, heading, 'kg')}")
        elif kind == "quantity":
            gear.append(f"x{cell}")
        elif kind in _AFTER_WRITE_UP:
            text += _AFTER_WRITE_UP[kind].format(cell)
        else:
            notes.append(cell if kind == "notes" or not heading else f"{heading}: {cell}")
    text = f"{cost} {text}" + (f" ({', '.join(gear)})" if gear else "")
    return text.strip(), "\n".join(notes)


def _unquoted(cell: str) -> str:
    """A spreadsheet quotes a cell that has a comma or a quotation mark in it."""
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _with_unit(cell: str, heading: str, usual: str) -> str:
    cell = re.sub(r"(?<=\d),(?=\d\d?\b)", ".", cell)
    unit = _UNIT.search(heading)
    return f"{cell} {unit[0] if unit else usual}" if _FIGURE.fullmatch(cell) else cell
