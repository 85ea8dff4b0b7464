"""A sheet as text to paste into a forum or a chat."""

import re
from collections.abc import Callable, Iterator

from rules.sheet import Row, Sheet


def _summary(sheet: Sheet) -> list[str]:
    values = (f"{row.name} {row.value_text} {row.roll_text}".strip() for row in sheet.characteristics)
    defenses = (f"{figure.name} {figure.value}" for figure in sheet.combat.defenses)
    return [
        f"{sheet.points.spent} of {sheet.points.available} points",
        ", ".join(values),
        f"Phases {', '.join(map(str, sheet.combat.phases)) or 'none'}; {', '.join(defenses)}",
    ]


def _lists(sheet: Sheet) -> Iterator[tuple[str, list[Row]]]:
    for part in sheet.parts[1:]:
        if rows := [row for row in part.rows if not row.part]:
            yield part.name if part.section == "equipment" else f"{part.name} ({part.points})", rows


def _line(row: Row, plain: Callable[[str], str], name: Callable[[str], str]) -> str:
    pieces = (
        row.cost_text,
        row.name and name(row.name),
        plain(row.text),
        row.end_text and plain(f"[END {row.end_text}]"),
    )
    return " ".join(piece for piece in pieces if piece)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def plain_block(sheet: Sheet) -> str:
    lines = [_one_line(sheet.profile.name), *_summary(sheet)]
    for heading, rows in _lists(sheet):
        lines += [
            "",
            heading,
            *("  " * row.depth + _line(row, _one_line, lambda n: f"{_one_line(n)}:") for row in rows),
        ]
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|~&$!@])", r"\\\1", _one_line(text))


def markdown_block(sheet: Sheet) -> str:
    lines = [f"## {_escaped(sheet.profile.name)}"]
    for paragraph in _summary(sheet):
        lines += ["", _escaped(paragraph)]
    for heading, rows in _lists(sheet):
        items = ("  " * row.depth + "- " + _line(row, _escaped, lambda n: f"**{_escaped(n)}:**") for row in rows)
        lines += ["", f"### {heading}", "", *items]
    return "\n".join(lines) + "\n"
