"""The prose of a stat block: where each paragraph starts and ends, and the Profile that they make."""

import re
from dataclasses import replace
from typing import Any

from rules.build import Profile
from rules.core.fields import MAX_LINE, MAX_PROSE, printable
from rules.formats.write_up.page.columns import Columns
from rules.formats.write_up.page.headings import OWN_TITLE, is_heading
from rules.formats.write_up.page.lines import Line
from rules.formats.write_up.page.sorting import Heading, Page, Prose
from rules.formats.write_up.page.value_rows import stated_by
from rules.wording.words import ROLL, key

# By the field of the Profile that they go in. The labels before the semicolon go without saying there.
_PARAGRAPHS = {
    "background": "Background/History, Background, History; Ecology, Habitat",
    "personality": "Personality/Motivation, Personality, Motivation; Behavior, Behaviour",
    "tactics": "Powers/Tactics, Tactics, Combat Tactics",
    "campaign_use": "Campaign Use; Plot Seeds",
    "description": "Appearance, Description; Height, Weight",
    "quote": "Quote",
    "notes": "Notes, Note; GM Notes",
}
_ONE_LINE = {
    "name": "Character Name, Name",
    "other_names": "Alternate Identities, Alternate IDs, Other Names, Real Name",
    "player": "Player Name, Player",
    "hair": "Hair Color, Hair Colour, Hair",
    "eyes": "Eye Color, Eye Colour, Eyes",
}
_FIELDS = {key(each): name for name, labels in (_PARAGRAPHS | _ONE_LINE).items() for each in re.split("[,;]", labels)}
_UNSAID = {key(each) for labels in (_PARAGRAPHS | _ONE_LINE).values() for each in labels.split(";")[0].split(",")}
_LABEL = re.compile(r"([a-z][a-z /&]{2,30}?)(?: ?:\s?|\t|$)", re.I)
_OF_AN_ENTRY = ("note", "notes", "weight", "eyes", "hair", "name")  # where they stand right under one

_OPTIONS = re.compile(r"Option(?:s|al \w+):?", re.I)
_FOR_PLAY = re.compile(r"(?:Movement|Defen[cs]es|Combat (?:Information|Maneuvers|Modifiers)|Range Modifiers):?", re.I)
_FOR_PLAY_COLUMNS = re.compile(r"Type\s|Physical Defen|OCV\b|Maneuver\sPhase|Range\s\d", re.I)


def label_of(line: Line) -> str:
    label = _LABEL.match(line.text)
    return label[1] if label and key(label[1]) in _FIELDS else ""


def take_label(page: Page, line: Line) -> bool:
    label = label_of(line)
    above = None if line.after_gap else page.entry_above
    if not label or (label == line.text and above and above.full and above.text[-1].isalpha()):
        return False  # `KS: Ancient` goes on with `History`
    # `Tactics` is a Skill too, and would take a whole paragraph for its subject.
    if line.parsed.whole and (line.parsed.kind != "skill" or ":" not in line.text or ROLL.search(line.text)):
        return False
    of_an_entry = label.lower() in _OF_AN_ENTRY or (label.lower() == "description" and not page.has_values)
    if of_an_entry and above:
        return False
    field = _FIELDS[key(label)]
    page.parts.append(Prose(replace(line, text=line.text[len(label) :].lstrip(" :\t")), label, field))
    page.in_story = field in _PARAGRAPHS
    return True


def ends_story(page: Page, line: Line) -> bool:
    """Whether an ability follows a paragraph with no heading between."""
    if line.text.endswith((".", ",")) or not line.parsed.parts:
        return False
    above = page.above
    in_sentence = isinstance(above, Prose) and above.line.full and above.line.text[-1:] not in '.!?”"'
    signs = (line.parsed.whole, line.parsed.cost is not None, not in_sentence)
    return sum(signs) > 1


def take_aside(page: Page, line: Line) -> bool:
    """A table that buys nothing goes in the notes: a bestiary's Options, or HERO Designer's figures for play."""
    if not page.has_values or not page.below:
        return False
    totalled = page.in_story or any(isinstance(each, Heading) and each.totals for each in page.parts[-8:])
    is_options = totalled and _OPTIONS.fullmatch(line.text) is not None
    if not is_options and not (_FOR_PLAY.fullmatch(line.text) and _FOR_PLAY_COLUMNS.match(page.below.text)):
        return False
    page.enter(None)
    page.parts.append(Prose(line, line.text.rstrip(":"), "notes"))
    while page.below and not _ends_aside(page.below, is_options=is_options):
        page.parts.append(Prose(page.take(), is_table=True))
    return True


def _ends_aside(line: Line, *, is_options: bool) -> bool:
    text = line.text
    if label_of(line) or OWN_TITLE.fullmatch(text) or len(stated_by(line)[0]) > 2:
        return True
    if is_heading(text) and Columns(tuple(text.split())).has_values:
        return True
    is_section = is_heading(text) and (text.isupper() or "cost" in text.lower())
    return not is_options and (is_section or _FOR_PLAY.fullmatch(text) is not None)


def profile_of(prose: list[Prose]) -> Profile:
    told: dict[str, str] = {}
    name = "background"
    for part in prose:
        name = part.field or (name if name in _PARAGRAPHS else "background")
        told[name] = _continued(told.get(name, ""), part)
    fields: dict[str, Any] = {
        name: printable(text.strip())[:MAX_PROSE]
        if name in _PARAGRAPHS
        else " ".join(printable(text).split())[:MAX_LINE]
        for name, text in told.items()
    }
    if notes := fields.pop("notes", ""):
        fields["notes"] = (notes,)
    return Profile(**fields)


def _continued(text: str, part: Prose) -> str:
    line = part.line
    if part.field == "name":
        return line.text
    said = " ".join(line.source.replace("**", "").split())
    if part.field:
        said = said[max(0, said.lower().find(part.label.lower())) + len(part.label) :].lstrip("*_=:# ")
        label = "" if key(part.label) in _UNSAID else f"{part.label}: "
        return f"{text.strip()}\n\n{label}{said}"
    if part.is_table:
        return f"{text.strip()}\n{said}"
    if not text or text[-1].isspace() or re.search(r"\w-$", text[-2:]):
        return text + said
    return f"{text}\n\n{said}" if line.after_gap else f"{text} {said}"
