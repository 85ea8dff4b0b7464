"""The second stage: gives each line its role, and the section and the columns that it stands under."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from rules.formats.write_up.entry.abilities import Setting
from rules.formats.write_up.entry.modifiers import pieces_of
from rules.formats.write_up.page import headings
from rules.formats.write_up.page.grimoire import take_option, take_spell
from rules.formats.write_up.page.headings import OWN_TITLE, Columns, Total
from rules.formats.write_up.page.lines import Line, carries_on
from rules.formats.write_up.page.mending import NUMBERED
from rules.formats.write_up.page.movement import take_movement
from rules.formats.write_up.page.sorting import Page
from rules.formats.write_up.page.spreadsheets import spreadsheet_columns, take_row
from rules.formats.write_up.page.story import label_of, take_aside, take_label, take_story
from rules.formats.write_up.page.value_rows import count_stated, take_values, take_worked_out
from rules.wording.words import key

_RUN_LABEL = re.compile(r"([a-z][a-z &/,]{2,40}?(?:s|Equipment)|Equipment|Gear)(?: \((\d{1,4})\))?:\s(.+)", re.I)


def sorted_lines(lines: list[Line], setting: Setting) -> list[Line]:
    """Each `take_…` in turn gives what a line is, or nothing if it is not its own. What none takes is an entry."""
    takers = (take_option, take_spell, _take_opening, take_story, take_row)
    page = Page(lines, setting)
    while page.below:
        line = page.take()
        for each in _first_taken(page, line, takers) or [line]:
            page.add(each)
    return page.sorted


def _first_taken(page: Page, line: Line, takers: Iterable[Callable[[Page, Line], list[Line]]]) -> list[Line]:
    return next((found for take in takers if (found := take(page, line))), [])


def _take_opening(page: Page, line: Line) -> list[Line]:
    """None of these starts in the middle of a sentence, whatever words it has."""
    above = page.above if page.in_story else page.entry_above
    if above and carries_on(above, line):
        return []
    figures = (_take_title, _take_totals, take_worked_out, take_movement)
    return _first_taken(page, line, (take_aside, *figures, _take_heading, take_values, take_label, _take_run))


def _take_title(page: Page, line: Line) -> list[Line]:
    """Our own: `Tam (61 of 150 points)`."""
    whole = page.unwrapped(line, OWN_TITLE.fullmatch) if line.after_gap else line
    title = whole and OWN_TITLE.fullmatch(whole.text)
    if not whole or not title or any(each.after_gap and each.number <= whole.last for each in page.ahead(3)):
        return []
    page.enter(None)
    name = replace(whole, role="detail", fills="name", text=title["name"])
    return [name, replace(whole, role="figures", totals=(Total("Total Cost", int(title["spent"])),))]


def _take_totals(page: Page, line: Line) -> list[Line]:
    whole = page.unwrapped(line, lambda text: headings.totals_in(text.removesuffix(".")))
    if not whole or whole.parsed.whole:  # `Equipment Points: 5` is a Perk
        return []
    # A grimoire's `Total cost: 22 points.` is a sentence of the write-up.
    after_sentence = page.entry_above and page.entry_above.text.endswith(".")
    if whole.text.endswith(".") or (after_sentence and whole.text.startswith("Total cost")):
        return []
    totals = headings.totals_in(whole.text)
    if any(total.of == "budget" and total.sections == ("complications",) for total in totals):
        page.enter("complications", page.columns.without_end())
    return [replace(whole, role="figures", totals=totals)]


def _take_heading(page: Page, line: Line) -> list[Line]:
    totals, spreadsheet = headings.heading_totals(line.text), spreadsheet_columns(line)
    if totals and totals[0].points < 0 and not line.after_gap:
        return []  # the end of a Limitation: `Powers (-2)`
    if not (totals or spreadsheet or headings.is_heading(line.text)) or key(line.text) == ("note",):
        return []
    if not spreadsheet:
        line = page.gathered(line, lambda _, below: headings.heads_columns(below.text))
    named = headings.sections_in(line.text)
    section = "martial_arts" if "martial_arts" in named else next(iter(named), None)
    if not named and page.setting.section != "characteristics" and "abilit" not in line.text.lower():
        section = page.setting.section  # it only heads the columns: `Cost Name`
    columns = Columns(line.cells if line.cells and "\n" not in line.source else tuple(line.text.split()))
    has_figures = {"cost", "end", "value"} & set(columns.kinds)
    page.enter(section, columns if has_figures and not spreadsheet else page.columns.without_end())
    page.spreadsheet = spreadsheet
    return [replace(line, role="heading", setting=page.setting, totals=totals)]


def _run_label(line: Line) -> re.Match[str] | None:
    run = _RUN_LABEL.fullmatch(line.text.replace("\t", " "))
    return run if run and headings.is_heading(run[1]) else None


def _take_run(page: Page, line: Line) -> list[Line]:
    """A short stat block labels a run of entries: `Skills: Climbing 11-, Stealth 12-`."""
    label = _run_label(line)
    section = next(iter(headings.sections_in(label[1])), None) if label else None
    if not label or not (section or "abilities" in label[1].lower()) or section == page.setting.section == "equipment":
        return []
    setting = replace(page.setting, section=section)
    run = replace(line, text=label[3], setting=setting, columns=Columns())
    parts = run.parsed.parts
    if parts and parts[0].draft.entry.holds == "members":
        return []  # `Spells: Multipower, 40-point reserve`
    heading = replace(line, role="heading", setting=setting)
    if section == "martial_arts" and not parts and not re.search(r"[\d,]", run.text):  # the name of a style
        page.enter(section, page.columns.without_end())
        return [heading]
    heading = replace(heading, source=label[1], totals=(Total(label[1], int(label[2])),) if label[2] else ())
    page.enter(section if section == "characteristics" else None)
    if section == "characteristics" or key(run.text) == ("none",):
        return [heading, *(take_worked_out(page, run) or take_values(page, run) or [run])]
    return [heading, page.gathered(replace(run, role="run"), lambda run, below: _is_more_of_run(page, run, below))]


def _is_more_of_run(page: Page, run: Line, below: Line) -> bool:
    """A run can break anywhere, and names of equipment are in no catalogue, so the page must show where it ends."""
    text = below.text
    is_labelled = _run_label(below) or (label_of(below) and ":" in text) or re.match(r"Move\w*:|Total\b", text, re.I)
    if run.text.endswith(".") or is_labelled or NUMBERED.match(text):
        return False
    if carries_on(run, below):
        return True
    over_table = any(count_stated(each) > 1 or "char" in key(each.text) for each in page.ahead(1, below))
    is_other = text.isupper() or over_table or headings.is_heading(text) or headings.totals_in(text)
    if not run.full or is_other or count_stated(below) > 1:
        return False
    last, first = pieces_of(run.text)[-1], pieces_of(text)[0]
    ended = run.setting.section == "equipment" or run.text.endswith(")") or replace(run, text=last.source).parsed.whole
    return not (ended and first.value is None and replace(below, text=first.source).parsed.whole)
