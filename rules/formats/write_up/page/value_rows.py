"""Gathers the lines that state Characteristics, which wrap in ways of their own."""

import re
from dataclasses import replace
from itertools import takewhile

from rules.formats.write_up.page.characteristics import Stated, is_worked_out, names_in, stated_on
from rules.formats.write_up.page.headings import Columns, heading_totals, is_heading, totals_in
from rules.formats.write_up.page.lines import Line
from rules.formats.write_up.page.sorting import Page

_NAME_BEFORE_VALUES = re.compile(r"([^\W\d][^:,;]{0,60}?)(?::| -)\s(.+)")
_PHASES = r"Phases:? (?:\d\d?(?:, ?\d\d?)*,?|none)"
# Our own export follows the Characteristics with defenses and sizes, up to a blank line.
_OWN_FIGURES = re.compile(rf"{_PHASES};(?: PD\b|$)|Length [\d,.]+m, Width\b", re.I)
_OWN_DEFENSES = re.compile(r"PD [\d/]+(?:, | \([\d/]+ )resistant\b", re.I)
_TOTAL = re.compile(r"\s(?=Total (?!\d)|Characteristics? (?:Cost|Points))", re.I)
_MID_ROW = re.compile(r"(?:\bTotal|Characteristics?|Cost|[:,/])\n|\n(?:[,/(]|\d+-[,;/\s])", re.I)
_DEFENSE_TOTAL = re.compile(r"(?:Total: ?)?\d+(?:/\d+)?(?: [PE]D \(.*r[PE]D\)|$)", re.I)


def _stated_by(line: Line) -> tuple[list[tuple[str, Stated]], str]:
    headed = line.setting.section == "characteristics"
    return stated_on(line.text, line.catalogue, line.columns if line.columns.has_values else Columns(), headed=headed)


def count_stated(line: Line) -> int:
    return len(_stated_by(line)[0])


def take_values(page: Page, line: Line) -> list[Line]:
    opening = " ".join(each.text[:120] for each in (line, *page.ahead(1)))[:120]
    if names_in(line.catalogue).words.isdisjoint(re.findall(r"\w+", opening.lower())):
        return []
    line, name = _names_over_values([line, *page.ahead(8)]) or line, []
    count = count_stated(line)
    if not count and (named := _NAME_BEFORE_VALUES.fullmatch(line.text)) and not is_heading(named[1]):
        values = replace(line, text=named[2], columns=Columns())
        if (count := _count_unwrapped(page, values)) < 3:
            return []
        line, name = values, [replace(line, role="detail", fills="name", text=named[1])]
    if not count and (page.in_story or (count := _count_unwrapped(page, line)) < 2):
        return []
    if count == 1 and not line.after_gap and _is_among_others(page, line):
        return []
    if page.setting.section != "characteristics" and (count > 1 or page.setting.section == "complications"):
        page.enter(None)
        line = replace(line, setting=page.setting, columns=page.columns)
    row, total = _cut_total(page.gathered(line, _carries_row))
    return [*name, *_one_for_each(row), *total]


def _count_unwrapped(page: Page, line: Line) -> int:
    """`STR 15, DEX` has its value on the next line."""
    return count_stated(line.run_on(page.below) if page.below and _carries_row(line, page.below) else line)


def _is_among_others(page: Page, line: Line) -> bool:
    """`5 Strong: +5` goes on with `STR 1`, however that looks by itself."""
    above, section = page.entry_above, page.setting.section
    if not above or section in ("characteristics", "equipment"):
        return section == "equipment"
    return above.full and any(map(str.isdigit, above.text)) and not above.parsed.whole


def take_worked_out(page: Page, line: Line) -> list[Line]:
    """What follows from the rest, or says only that something is lacking: `— STUN —`, `None`."""
    if page.in_story:
        return []
    name = names_in(line.catalogue).pattern
    blank = r"(?:\s(?:-+|0))*" if line.columns.has_values and "value" in line.columns.sides[0] else r"(?:\s-+)+"
    if re.fullmatch(rf"{name}{blank}(?:\sTotal(?:\sCharacteristics?\b.*)?)?|None\.?", line.text, re.I):
        row, total = _cut_total(page.gathered(line, _carries_row) if "total" in line.text.lower() else line)
        return [replace(row, role="figures", totals=total[0].totals if total else ())]
    is_own = _OWN_FIGURES.match(line.text) or (_OWN_DEFENSES.match(line.text) and _has_stated_pd(page))
    if not is_own and not re.fullmatch(_PHASES, line.text, re.I):
        return []

    def goes_on(figures: Line, below: Line) -> bool:
        wrapped = figures.text.endswith(",") or (figures.full and (is_own or _OWN_FIGURES.match(figures.text)))
        is_other = below.after_gap or heading_totals(below.text) or is_heading(below.text)
        return bool(wrapped and not is_other and (is_own or ";" in figures.text or below.text[0].isdigit()))

    return [replace(page.gathered(line, goes_on), role="figures")]


def _has_stated_pd(page: Page) -> bool:
    """A base has no Phases to open its line of defenses, which would else be read as its PD again."""
    above = takewhile(lambda line: line.buys, reversed(page.sorted[-30:]))
    return any(line.stated and line.stated.entry.key == "pd" for line in above)


def _carries_row(row: Line, below: Line) -> bool:
    """Whether the line is more of the Characteristics above it."""
    before, after, name = row.text, below.text, names_in(row.catalogue).pattern
    if _cut_total(row)[1]:
        return False
    if _MID_ROW.search(f"{before[-20:]}\n{after}") or (_DEFENSE_TOTAL.match(after) and re.search(r"\b[PE]D\b", before)):
        return True
    if after[0].isdigit() and not row.columns.has_values and re.search(rf"^[a-z].*[\s,;]{name}$", before, re.I):
        return True  # `STR 15, DEX` and `14, CON 13`
    if re.match(name, after, re.I) and re.search(rf"^\d.*{name}, \d+m?$|^(?:\d+ {name} ){{2,}}\d+$", before, re.I):
        return True  # `15 STR, 14` and `DEX, 13 CON`
    if after.lower().startswith("phases"):
        return "SPD" in before.upper() and ";" not in after and count_stated(row) == 1
    if not is_worked_out(after) or re.match(r"\+|-\d+ \w|characteristics", after, re.I):
        return False
    is_new_table = is_heading(after) and len(after.split()) > 2
    return not (is_new_table or totals_in(after) or count_stated(replace(row, text=after)))


def _cut_total(row: Line) -> tuple[Line, list[Line]]:
    """The books print the Characteristics' total at the end of their last row."""
    for start in _TOTAL.finditer(row.text, max(0, len(row.text) - 100)):
        if totals := totals_in(said := row.text[start.end() :]):
            total = replace(row, role="figures", source=said, text=said, totals=totals)
            return replace(row, text=row.text[: start.start()]), [total]
    return row, []


def _names_over_values(lines: list[Line]) -> Line | None:
    """A row of names over a row of values, as one line that pairs them."""
    name = names_in(lines[0].catalogue).pattern
    names: list[str] = []
    values: list[str] = []
    for count, line in enumerate(lines, 1):
        if not values and re.fullmatch(rf"(?:Char\w*\s)?{name}(?:\s{name})*", line.text, re.I):
            names += re.findall(rf"\b{name}\b", line.text, re.I)
        elif len(names) > 1 and re.fullmatch(r"(?:Val\w*\s)?-?\d[\d\s/+m-]*", line.text, re.I):
            values += re.findall(r"-?\d\S*", line.text)
        else:
            break
        if len(values) == len(names):
            source = "\n".join(each.source for each in lines[:count])
            text = ", ".join(map(" ".join, zip(names, values, strict=True)))
            return replace(lines[0], last=line.last, source=source, text=text, columns=Columns())
    return None


def _one_for_each(row: Line) -> list[Line]:
    """Each Characteristic as a line of its own, that says what is bought; and then whatever else the row holds."""
    found, rest = _stated_by(row)
    headed, alone, lines = row.setting.section == "characteristics", len(found) == 1, []
    for place, (source, stated) in enumerate(found, 1):
        remarks = []
        if stated.second and not headed:
            remarks.append(f"Its second figure, {stated.second}, is left to the Powers that give it")
        if alone and stated.cost is None and not row.columns.has_values and (not headed or source[0].isdigit()):
            remarks.append(f"{stated.own} was taken as the whole of {stated.entry.name}")
        if stated.notes:
            remarks.append(f"“{stated.notes[:60]}” was kept as a note, and costs nothing")
        own = replace(row, role="value", source=row.source if alone else source, place=place, columns=Columns())
        lines.append(replace(own, text=stated.text, stated=stated, notes=stated.notes, remarks=remarks))
    return [*lines, replace(row, source=rest, text=rest, place=len(found) + 1)] if rest else lines
