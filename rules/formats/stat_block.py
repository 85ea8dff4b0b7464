"""A sheet as text for a forum or a chat. Pasted back, it gives the same abilities at the same costs."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.effects.rolls import characteristic_roll
from rules.sheet import CharacteristicRow, Row, Sheet
from rules.wording.phrases import NAMING, typed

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
    return _one_line(f"{sheet.profile.name} ({sheet.points.spent} of {sheet.points.available} points)")


def _value(row: CharacteristicRow, sheet: Sheet) -> str:
    first = int(row.value_text.partition("/")[0].removesuffix("m"))
    perception = next(figure.value for figure in sheet.combat.other if figure.name.startswith("Perception"))
    keen = row.key == "int" and (roll := perception.partition("/")[0]) != f"{characteristic_roll(first).target}-"
    notes = [f"PER Roll {roll}"] if keen else []
    notes += [f"{row.own}{'m' * row.value_text.endswith('m')} without Powers"] * (row.own != first)
    return " ".join(filter(None, [row.name, row.value_text, row.roll_text, f"({'; '.join(notes)})" * bool(notes)]))


def _characteristics(sheet: Sheet) -> Iterator[_Line]:
    """A few to a line, and then each that has more to say on a line of its own."""
    listed = [row for row in sheet.characteristics if row.key in sheet.catalogue.characteristics]
    groups: list[list[str]] = [[]]
    for row in listed:
        groups += [[]] * (row.key in _NEW_LINE_AT)
        groups[-1] += [_value(row, sheet)] * (not row.text)
    yield from (_Line(", ".join(group)) for group in groups if group)
    for row in sheet.characteristics:
        if row not in listed:
            yield _Line(row.text or f"{row.own - row.start:+} {row.name}", str(row.cost))
        elif row.text:
            bought = rf"^.*?(?:[+-]\d+ {row.name}|{row.name} [+-]\d+m)"
            yield _Line(_value(row, sheet) + re.sub(bought, "", row.text, count=1), str(row.cost))
    defenses = ", ".join(f"{figure.name} {figure.value}" for figure in sheet.combat.defenses)
    yield _Line(f"Phases {', '.join(map(str, sheet.combat.phases)) or 'none'}; {defenses}")


def _abilities(rows: list[Row]) -> Iterator[_Line]:
    places: Counter[int] = Counter()
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        places[row.depth] += 1
        places[row.depth + 1] = 0
        number = ".".join(str(places[depth]) for depth in range(1, row.depth + 1))
        marks = {
            "(an empty list)": row.key == "list" and not (following and following.depth > row.depth),
            "(a spell)": any(step.label == "Spell" for step in row.working),
            f"(gear{': ' * bool(row.gear)}{row.gear})": not row.text and row.key != "list",
            f"[END {row.end}]": bool(row.end),
            row.end_text.rpartition(" ")[2]: "[" in row.end_text,
        }
        colon = ":" * bool(row.name and row.text)
        text = " ".join([row.text, *(mark for mark, made in marks.items() if made)])
        yield _Line(text, row.cost_text, number and f"{number})", typed(row.name, NAMING) + colon, row.depth)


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
            number, name = item.number.replace(")", r"\)"), item.name and f"**{_escaped(item.name)}**"
            lines.append("  " * item.depth + _one_line(f"- {item.cost} {number} {name} {_escaped(item.text)}"))
    return "\n".join(lines) + "\n"
