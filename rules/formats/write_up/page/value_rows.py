"""Gathers the lines that state Characteristics, which wrap in ways of their own."""

import re
from dataclasses import replace
from itertools import takewhile

from rules.formats.write_up.page.characteristics import Stated, is_worked_out, names_in, stated_on
from rules.formats.write_up.page.columns import Columns
from rules.formats.write_up.page.headings import heading_total, is_heading, totals_in
from rules.formats.write_up.page.lines import MAX_ENTRY, Line
from rules.formats.write_up.page.sorting import Heading, Page, Prose

_NAME_BEFORE_VALUES = re.compile(r"([^\W\d][^:,;]{0,60}?)(?::| -)\s(.+)")
_PHASES = re.compile(r"Phases:? (?:\d\d?(?:, ?\d\d?)*,?|none)", re.I)
# Our own export follows the Characteristics with defenses and sizes, up to a blank line.
_OWN_FIGURES = re.compile(rf"{_PHASES.pattern};(?: PD\b|$)|Length [\d,.]+m, Width\b", re.I)
_OWN_DEFENSES = re.compile(r"PD [\d/]+(?:, | \([\d/]+ )resistant\b", re.I)
_LONGEST_FIGURES = 30  # lines
_TOTAL = re.compile(r"\s(?=Total (?!\d)|Characteristics? (?:Cost|Points))", re.I)
_HALF_A_TOTAL = re.compile(r"(?:\bTotal|Characteristics?|Cost|:)$", re.I)


def stated_by(line: Line) -> tuple[list[tuple[str, Stated]], str]:
    headed = line.setting.section == "characteristics"
    return stated_on(line.text, line.catalogue, line.columns if line.columns.has_values else Columns(), headed=headed)


def take_values(page: Page, line: Line) -> bool:
    if paired := _names_over_values([line, *page.ahead(8)]):
        page.skip(paired[1] - 1)
        line = replace(paired[0], columns=Columns())
    elif (named := _NAME_BEFORE_VALUES.fullmatch(line.text)) and not is_heading(named[1]) and not stated_by(line)[0]:
        values = replace(line, text=named[2], columns=Columns())
        if len(stated_by(values)[0]) > 2:
            page.parts.append(Prose(replace(line, text=named[1]), field="name"))
            line = values
    found, rest = stated_by(line)
    if not found and not _opens_wrapped_row(page, line):
        return False
    among_others = (page.in_story and rest) or page.setting.section == "equipment"
    if len(found) < 2 and ((among_others and not line.after_gap) or page.is_mid_entry(line)):
        return False
    if page.setting.section != "characteristics" and (len(found) > 1 or page.setting.section == "complications"):
        page.enter(None)
        line = replace(line, setting=page.setting, columns=page.columns)
    while page.below and _carries_row(line, page.below):
        line = line.run_on(page.take())
    text, total = _cut_total(line.text)
    page.parts += _one_for_each(replace(line, text=text))
    if total:
        page.parts.append(Heading(replace(line, source=total), totals=tuple(totals_in(total))))
    page.in_story, page.has_values = False, True
    return True


def take_worked_out(page: Page, line: Line) -> bool:
    """What follows from the rest, or says only that something is lacking: `— STUN —`, `None`."""
    name = names_in(line.catalogue).pattern
    blank = r"(?:\s(?:-+|0))*" if line.columns.has_values and "value" in line.columns.sides[0] else r"(?:\s-+)+"
    if not page.in_story and re.fullmatch(rf"{name}{blank}|None\.?", line.text, re.I):
        page.parts.append(Heading(line))
        return True
    is_own = _OWN_FIGURES.match(line.text) or (_OWN_DEFENSES.match(line.text) and _has_stated_pd(page))
    if page.in_story or not (is_own or _PHASES.match(line.text)):
        return False
    count = 0
    for below in page.ahead(_LONGEST_FIGURES):
        wrapped = line.text.endswith(",") or (line.full and (is_own or _OWN_FIGURES.match(line.text)))
        if not wrapped or below.after_gap or heading_total(below.text) or is_heading(below.text):
            break
        line, count = line.run_on(below), count + 1
    if not (is_own or _PHASES.fullmatch(line.text) or _OWN_FIGURES.match(line.text)):
        return False
    page.skip(count)
    page.parts.append(Heading(line))
    return True


def _has_stated_pd(page: Page) -> bool:
    """A base has no Phases to open its line of defenses, which would else be read as its PD again."""
    above = takewhile(lambda part: isinstance(part, Line), reversed(page.parts[-_LONGEST_FIGURES:]))
    return any(isinstance(part, Line) and part.stated and part.stated.entry.key == "pd" for part in above)


def _opens_wrapped_row(page: Page, line: Line) -> bool:
    """`STR 15, DEX`, whose value is on the next line."""
    if not page.below or page.in_story or not re.match(r"[^,;]{3,20}[,;\s]\s?\w+$", line.text):
        return False
    return _carries_row(line, page.below) and len(stated_by(line.run_on(page.below))[0]) > 1


def _carries_row(row: Line, below: Line) -> bool:
    """Whether the line is more of the Characteristics above it."""
    before, after, name = row.text, below.text, names_in(row.catalogue).pattern
    if len(before) + len(after) > MAX_ENTRY or _cut_total(before)[1]:
        return False
    if _HALF_A_TOTAL.search(before) or before.endswith((",", "/")) or after.startswith((",", "/")):
        return True
    if re.search(rf"^[a-z].*[\s,;]{name}$", before, re.I) and not row.columns.has_values and after[0].isdigit():
        return True  # `STR 15, DEX` and `14, CON 13`
    if re.search(rf"^\d.*{name}, \d+m?$|^(?:\d+ {name} ){{2,}}\d+$", before, re.I) and re.match(name, after, re.I):
        return True  # `15 STR, 14` and `DEX, 13 CON`
    if re.match(r"(?:Total: ?)?\d+(?:/\d+)?(?: [PE]D \(.*r[PE]D\)|$)", after, re.I) and re.search(r"\b[PE]D\b", before):
        return True
    if re.match(r"\d+-[,;/\s]|\(", after):
        return True
    if after.lower().startswith("phases"):
        return "SPD" in before.upper() and ";" not in after
    stands = (
        stated_by(replace(row, text=after))[0] or totals_in(after) or after[0] == "+" or re.match(r"-\d+ \w", after)
    )
    is_new_table = is_heading(after) and len(after.split()) > 2
    return is_worked_out(after) and not (stands or is_new_table or after.lower().startswith("characteristics"))


def _cut_total(text: str) -> tuple[str, str]:
    """The books print the Characteristics' total at the end of their last row."""
    for start in _TOTAL.finditer(text):
        if totals_in(text[start.end() :]):
            return text[: start.start()], text[start.end() :]
    return text, ""


def _names_over_values(lines: list[Line]) -> tuple[Line, int] | None:
    """A row of names over a row of values, as one line that pairs them; and how many lines that took."""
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
            return replace(
                lines[0], source=source, text=", ".join(map(" ".join, zip(names, values, strict=True)))
            ), count
    return None


def _one_for_each(row: Line) -> list[Line]:
    """Each Characteristic as a line of its own, that says what is bought; and then whatever else the row holds."""
    found, rest = stated_by(row)
    headed, lines = row.setting.section == "characteristics", []
    for place, (source, stated) in enumerate(found, 1):
        remarks = []
        if stated.second and not headed:
            remarks.append(f"Its second figure, {stated.second}, is left to the Powers that give it")
        if (
            len(found) == 1
            and stated.cost is None
            and not row.columns.has_values
            and (not headed or source[0].isdigit())
        ):
            remarks.append(f"{stated.own} was taken as the whole of {stated.entry.name}")
        if stated.notes:
            remarks.append(f"“{stated.notes[:60]}” was kept as a note, and costs nothing")
        source = row.source if len(found) == 1 else source
        own = replace(row, source=source, text=stated.text, stated=stated, place=place, columns=Columns())
        lines.append(replace(own, notes=stated.notes, remarks=remarks))
    return [*lines, replace(row, source=rest, text=rest, place=len(found) + 1)] if rest else lines
