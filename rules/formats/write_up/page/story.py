"""The prose of a stat block: where each paragraph starts and ends, and the Profile that they make."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import Any

from rules.build import Profile
from rules.core.fields import MAX_LINE, MAX_PROSE, printable
from rules.formats.write_up.page.headings import OWN_TITLE, Columns, is_heading
from rules.formats.write_up.page.layouts import LAYOUTS, shape
from rules.formats.write_up.page.lines import Line
from rules.formats.write_up.page.sorting import Page
from rules.formats.write_up.page.value_rows import count_stated
from rules.wording.words import ROLL, key

_STORY = LAYOUTS["story"]
_FIELDS = {key(label): name for name, row in _STORY.items() for label in row["labels"] + row.get("kept", [])}
_UNSAID = {key(label) for row in _STORY.values() for label in row["labels"]}
_ONE_LINE = {name for name, row in _STORY.items() if row.get("one_line")}
_LABEL = re.compile(r"([a-z][a-z /&]{2,30}?)(?: ?:\s?|\t|$)", re.I)
_OF_AN_ENTRY = ("note", "notes", "weight", "eyes", "hair", "name")  # where they stand right under one
_WORD = re.compile(r"(?<![\w'])(?![IVX]+$)\w[\w']*")

_OPTIONS = re.compile(r"Option(?:s|al \w+):?", re.I)
_FOR_PLAY, _FOR_PLAY_COLUMNS = shape("play_heading"), shape("play_columns")


def label_of(line: Line) -> str:
    label = _LABEL.match(line.text)
    return label[1] if label and key(label[1]) in _FIELDS else ""


def take_label(page: Page, line: Line) -> list[Line]:
    label = label_of(line)
    above = None if line.after_gap else page.entry_above
    if not label or (label == line.text and above and above.full and above.text[-1].isalpha()):
        return []  # `KS: Ancient` goes on with `History`
    # `Tactics` is a Skill too, and would take a whole paragraph for its subject.
    if line.parsed.whole and (line.parsed.kind != "skill" or ":" not in line.text or ROLL.search(line.text)):
        return []
    of_an_entry = label.lower() in _OF_AN_ENTRY or (label.lower() == "description" and not page.has_values)
    if of_an_entry and above and not (above.role == "run" and label.lower().startswith("note")):
        return []
    fills, text = _FIELDS[key(label)], line.text[len(label) :].lstrip(" :\t")
    return [replace(line, role="detail" if fills in _ONE_LINE else "story", text=text, label=label, fills=fills)]


def take_story(page: Page, line: Line) -> list[Line]:
    """A paragraph goes on until an ability follows it, which takes two signs where there is no heading between."""
    if not page.above or not page.in_story:
        return []
    if not line.text.endswith((".", ",")) and line.parsed.parts:
        in_sentence = page.above.full and page.above.text[-1:] not in '.!?”"'
        if sum((line.parsed.whole, line.parsed.cost is not None, not in_sentence)) > 1:
            return []
    return [replace(line, role="story", fills=page.above.fills)]


def take_aside(page: Page, line: Line) -> list[Line]:
    """A table that buys nothing goes in the notes: a bestiary's Options, or HERO Designer's figures for play."""
    if not page.below:
        return []
    is_options = _OPTIONS.fullmatch(line.text) and (page.in_story or any(each.totals for each in page.sorted[-8:]))
    is_for_play = page.has_values and _FOR_PLAY.fullmatch(line.text) and _FOR_PLAY_COLUMNS.match(page.below.text)
    if not is_options and not is_for_play:
        return []

    def is_in_it(row: Line) -> bool:
        text = row.text
        is_table = is_heading(text) and Columns(tuple(text.split())).has_values
        is_section = (is_heading(text) and (text.isupper() or "cost" in text.lower())) or _FOR_PLAY.fullmatch(text)
        is_creature = is_table or OWN_TITLE.fullmatch(text) or count_stated(row) > 2
        heads_options = is_options and row is page.below
        return not (label_of(row) or is_creature or (is_section and not heads_options))

    page.enter(None)
    rows = [replace(line, label=line.text.rstrip(":")), *takewhile(is_in_it, page.left)]
    return [replace(row, role="aside", fills="notes") for row in rows]


def profile_of(lines: list[Line], *, as_typed: bool) -> Profile:
    """The books print a name in capitals, which is not how it is spelt. `as_typed` leaves it so."""
    told: dict[str, str] = {}
    for line in (line for line in lines if line.fills):
        told[line.fills] = _continued(told.get(line.fills, ""), line)[: 2 * MAX_PROSE]
    if told.get("name", "").isupper() and not as_typed:
        told["name"] = _WORD.sub(lambda word: word[0].capitalize(), told["name"])
    fields: dict[str, Any] = {name: printable(text.strip())[:MAX_PROSE] for name, text in told.items()}
    fields |= {name: " ".join(fields[name].split())[:MAX_LINE] for name in _ONE_LINE & fields.keys()}
    if notes := fields.pop("notes", ""):
        fields["notes"] = (notes,)
    return Profile(**fields)


def _continued(text: str, line: Line) -> str:
    if line.fills == "name":
        return line.text
    said = " ".join(line.source.replace("**", "").split())
    if line.label:
        said = said[max(0, said.lower().find(line.label.lower())) + len(line.label) :].lstrip("*_=:# ")
        label = "" if key(line.label) in _UNSAID else f"{line.label}: "
        return f"{text.strip()}\n\n{label}{said}"
    if line.role == "aside":
        return f"{text.strip()}\n{said}"
    if not text or text[-1].isspace() or re.search(r"\w-$", text[-2:]):
        return text + said
    return f"{text}\n\n{said}" if line.after_gap else f"{text} {said}"
