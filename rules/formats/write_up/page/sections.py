"""The second stage: sorts the lines into headings, totals, Characteristics, movement, story and entries."""

import re
from dataclasses import replace

from rules.catalogue.sheet_kinds import sheet_kinds
from rules.formats.write_up.entry.abilities import Setting
from rules.formats.write_up.entry.modifiers import pieces_of
from rules.formats.write_up.page import headings
from rules.formats.write_up.page.columns import Columns
from rules.formats.write_up.page.headings import OWN_TITLE, Total
from rules.formats.write_up.page.joining import carries_on
from rules.formats.write_up.page.lines import MAX_ENTRY, NUMBERED, Line
from rules.formats.write_up.page.movement import take_movement
from rules.formats.write_up.page.sorting import Heading, Page, Part, Prose
from rules.formats.write_up.page.spreadsheets import as_entry, spreadsheet_columns
from rules.formats.write_up.page.story import ends_story, label_of, take_aside, take_label
from rules.formats.write_up.page.value_rows import stated_by, take_values, take_worked_out
from rules.wording.words import key

_RUN_LABEL = re.compile(r"([a-z][a-z &/,]{2,40}?(?:s|Equipment)|Equipment|Gear)(?: \((\d{1,4})\))?:\s(.+)", re.I)
_MOST_COLUMNS = 20


def sorted_lines(lines: list[Line], setting: Setting) -> list[Part]:
    """Each `take_…` is asked in turn whether a line is its own. What none takes is story or an entry."""
    page = Page(lines, setting)
    takers = (
        take_aside,
        _take_title,
        _take_totals,
        take_worked_out,
        take_movement,
        _take_heading,
        take_values,
        take_label,
        _take_run,
    )
    while page.below:
        line = page.take()
        above = page.above.line if isinstance(page.above, Prose) else page.entry_above
        is_spell = bool(line.option or line.notes)  # already gathered from a grimoire
        if not is_spell and not (above and carries_on(above, line)) and any(take(page, line) for take in takers):
            continue
        if page.in_story and (is_spell or ends_story(page, line)):
            page.in_story = False
        if page.in_story:
            page.parts.append(Prose(line))
        else:
            page.parts.append(as_entry(line, page.spreadsheet) if page.spreadsheet and line.cells else line)
    return page.parts


def _take_title(page: Page, line: Line) -> bool:
    """Our own: `Tam (61 of 150 points)`."""
    for whole, count in page.unwrapped(line, 2 if line.after_gap else 0):
        if any(below.after_gap for below in page.ahead(count)):
            break
        if title := OWN_TITLE.fullmatch(whole.text):
            kinds = {each.a_noun.lower(): each.key for each in sheet_kinds().values()}
            kind = kinds.get((title["kind"] or "").lower(), "character")
            page.skip(count)
            page.enter(None)
            page.parts.append(Prose(replace(whole, text=title["name"]), field="name"))
            page.parts.append(Heading(whole, totals=(Total("Total Cost", int(title["spent"])),), kind=kind))
            return True
    return False


def _take_totals(page: Page, line: Line) -> bool:
    # A grimoire's `Total cost: 22 points.` is a sentence of the write-up.
    if page.entry_above and page.entry_above.text.endswith(".") and line.text.startswith("Total cost"):
        return False
    found: tuple[Line, int] | None = None
    for whole, count in page.unwrapped(line, 3):
        unfinished = found and re.search(r"(?i)\b(?:of|template|package)$|&$", found[0].text)
        if found and not unfinished and not re.match(r"\(|points\b", page.ahead(count)[-1].text):
            break
        if headings.totals_in(whole.text):
            found = whole, count
        elif found and whole.text.endswith("points."):
            return False
    if not found or found[0].parsed.whole:  # `Equipment Points: 5` is a Perk
        return False
    totals = tuple(headings.totals_in(found[0].text))
    page.skip(found[1])
    page.parts.append(Heading(found[0], totals=totals))
    page.in_story = False
    if any(total.of == "other" and headings.sections_in(total.label) == ("complications",) for total in totals):
        page.enter("complications", page.columns.without_end())
    return True


def _take_heading(page: Page, line: Line) -> bool:
    total, spreadsheet = headings.heading_total(line.text), spreadsheet_columns(line)
    if total and total.points < 0 and not line.after_gap:
        return False  # the end of a Limitation: `Powers (-2)`
    if not (total or spreadsheet or headings.is_heading(line.text)) or line.text.lower() in ("notes", "notes:"):
        return False
    for below in [] if spreadsheet else page.ahead(_MOST_COLUMNS):
        if not headings.is_more_of_heading(below.text):
            break
        line = replace(line.run_on(page.take()), cells=())
    named = headings.sections_in(line.text)
    section = "martial_arts" if "martial_arts" in named else next(iter(named), None)
    if not named and page.setting.section != "characteristics" and "abilit" not in line.text.lower():
        section = page.setting.section  # it only heads the columns: `Cost Name`
    columns = Columns(line.cells or tuple(line.text.split()))
    has_figures = bool({"cost", "end", "value"} & set(columns.kinds))
    page.enter(section, columns if has_figures and not spreadsheet else page.columns.without_end())
    page.spreadsheet = spreadsheet
    page.parts.append(Heading(line, section, (total,) if total else ()))
    return True


def _run_on(line: Line) -> re.Match[str] | None:
    run = _RUN_LABEL.fullmatch(line.text.replace("\t", " "))
    return run if run and headings.is_heading(run[1]) else None


def _take_run(page: Page, line: Line) -> bool:
    """A short stat block labels a run of entries: `Skills: Climbing 11-, Stealth 12-`."""
    run = _run_on(line)
    named = headings.sections_in(run[1]) if run else ()
    section = next(iter(named), None)
    if not run or not (section or run[1].lower().endswith("abilities")):
        return False
    if section == page.setting.section == "equipment":
        return False
    rest = replace(line, text=run[3], setting=replace(page.setting, section=section), columns=Columns())
    parts = rest.parsed.parts
    if parts and parts[0].draft.entry.holds == "members":
        return False  # `Spells: Multipower, 40-point reserve`
    if section == "martial_arts" and not parts and not re.search(r"[\d,]", rest.text):  # the name of a style
        page.enter(section, page.columns.without_end())
        page.parts.append(Heading(line, section))
        return True
    totals = (Total(run[1], int(run[2]), "cost", named),) if run[2] else ()
    page.parts.append(Heading(replace(line, source=run[1]), section, totals))
    page.enter(section if section == "characteristics" else None)
    if section == "characteristics" or rest.text.rstrip(".").lower() == "none":
        page.put_back(rest)
        return True
    while _is_more_of_run(rest, page.ahead(2)):
        rest = rest.run_on(page.take())
    page.parts.append(replace(rest, is_run=True))
    return True


def _is_more_of_run(run: Line, ahead: list[Line]) -> bool:
    """A run can break anywhere, and names of equipment are in no catalogue, so the page must show where it ends."""
    if not ahead or run.text.endswith(".") or len(run.text) > MAX_ENTRY:
        return False
    below, *after = ahead
    text = below.text
    is_labelled = _run_on(below) or (label_of(below) and ":" in text) or re.match(r"Move\w*:|Total\b", text, re.I)
    if is_labelled or NUMBERED.match(text):
        return False
    if carries_on(run, below):
        return True
    is_name = text.isupper() or any(len(stated_by(each)[0]) > 1 or "char" in key(each.text) for each in after)
    if not run.full or is_name or headings.is_heading(text) or headings.totals_in(text) or len(stated_by(below)[0]) > 1:
        return False
    last = replace(run, text=pieces_of(run.text)[-1].source or run.text)
    first = replace(below, text=pieces_of(text)[0].source or text)
    ended = last.parsed.whole or run.text.endswith(")") or run.setting.section == "equipment"
    return not (ended and first.parsed.whole and pieces_of(text)[0].value is None)
