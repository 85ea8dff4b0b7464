"""A sheet as text for a forum or a chat. Pasted back, it gives the same abilities at the same costs."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.sheet import CharacteristicRow, Row, Sheet
from rules.sheet.defense_text import defense_lines, in_one_line
from rules.sheet.wording import charges_text, cost_text, gear_text, line, real_cost_text, roll_text, value_text
from rules.wording import write_up
from rules.wording.phrases import NAMING, typed
from rules.wording.points import total_text
from rules.wording.quantities import amount_text

_NEW_LINE_AT = ("ocv", "pd", "running")


@dataclass(frozen=True)
class _Line:
    text: str
    cost: str = ""
    number: str = ""
    name: str = ""
    depth: int = 0


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _title(sheet: Sheet) -> str:
    kind = "" if sheet.kind.person else f"{sheet.kind.a_noun}, "
    return _one_line(f"{sheet.profile.name} ({kind}{total_text(sheet.points)})")


def _value(row: CharacteristicRow, sheet: Sheet) -> str:
    notes = []
    perception = sheet.combat.perception.amount
    if row.key == "int" and perception and perception.always != row.roll:
        notes.append(f"PER Roll {amount_text(perception.always, perception.unit, high=perception.high)}")
    if row.own != row.value.always:
        notes.append(f"{amount_text(row.own, row.value.unit)} without Powers")
    text = f"{row.name} {value_text(row)} {roll_text(row)}".rstrip()
    return f"{text} ({'; '.join(notes)})" if notes else text


def _characteristics(sheet: Sheet) -> Iterator[_Line]:
    """A few to a line, and then each that has more to say on a line of its own."""
    listed = {row.id: row for row in sheet.characteristics if row.key in sheet.catalogue.characteristics}
    priced = {row.id: row.priced for row in sheet.part("characteristics").rows}
    groups: list[list[str]] = [[]]
    for row in listed.values():
        if row.key in _NEW_LINE_AT:
            groups.append([])
        if not row.text:
            groups[-1].append(_value(row, sheet))
    yield from (_Line(", ".join(group)) for group in groups if group)
    for row in sheet.characteristics:
        if row.id not in listed:
            yield _Line(row.text or f"{row.own - row.start:+} {row.name}", str(row.cost))
        elif row.text:
            yield _Line(write_up(priced[row.id], opening=_value(row, sheet)), str(row.cost))
    defenses = ", ".join(f"{each.name} {in_one_line(each)}" for each in defense_lines(sheet))
    phases = f"Phases {', '.join(map(str, sheet.combat.phases)) or 'none'}" if sheet.has("spd") else ""
    yield _Line("; ".join(filter(None, (phases, defenses))))
    if sheet.combat.size:
        yield _Line(", ".join(f"{each.name} {each.value}" for each in map(line, sheet.combat.size)))


def _marks(row: Row, *, holds_rows: bool) -> Iterator[str]:
    if row.is_list and not holds_rows:
        yield "(an empty list)"
    if row.spell:
        yield "(a spell)"
    if not row.text and not row.is_list:
        yield f"(gear: {gear})" if (gear := gear_text(row)) else "(gear)"
    elif row.equipment and (gear := gear_text(row)):
        yield f"({gear})"
    if real := real_cost_text(row):
        yield real
    if row.end:
        yield f"[END {row.end}]"
    if row.charges:
        yield charges_text(row)


def _abilities(rows: list[Row]) -> Iterator[_Line]:
    places: Counter[int] = Counter()
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        places[row.depth] += 1
        places[row.depth + 1] = 0
        number = ".".join(str(places[depth]) for depth in range(1, row.depth + 1))
        colon = ":" if row.name and row.text else ""
        text = " ".join([row.text, *_marks(row, holds_rows=bool(following and following.depth > row.depth))])
        name = typed(row.name, NAMING) + colon
        yield _Line(text, cost=cost_text(row), number=f"{number})" if number else "", name=name, depth=row.depth)


def _sections(sheet: Sheet) -> Iterator[tuple[str, Iterable[_Line]]]:
    for part in sheet.parts:
        heading = part.name if part.section == "equipment" else f"{part.name} ({part.points})"
        if part.section == "characteristics":
            yield heading, _characteristics(sheet)
        elif part.rows:
            yield heading, _abilities([row for row in part.rows if not row.part])


def plain_block(sheet: Sheet) -> str:
    lines = [_title(sheet)]
    for heading, items in _sections(sheet):
        lines += ["", heading]
        for item in items:
            cost = f"{item.cost:>3}  " if item.cost else ""
            lines.append(cost + "  " * item.depth + _one_line(f"{item.number} {item.name} {item.text}"))
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|~&$!@])", r"\\\1", _one_line(text))


def markdown_block(sheet: Sheet) -> str:
    lines = [f"## {_escaped(_title(sheet))}"]
    for heading, items in _sections(sheet):
        lines += ["", f"### {heading}", ""]
        for item in items:
            number = item.number.replace(")", r"\)")
            name = f"**{_escaped(item.name)}**" if item.name else ""
            lines.append("  " * item.depth + _one_line(f"- {item.cost} {number} {name} {_escaped(item.text)}"))
    return "\n".join(lines) + "\n"
