"""The lines that only head a section or state a total."""

import re
from dataclasses import dataclass
from typing import Literal

from rules.build import Section
from rules.wording.words import key

_SECTIONS: dict[str, Section] = {
    "characteristic": "characteristics",
    "char": "characteristics",
    "stat": "characteristics",
    "skill": "skills",
    "perk": "perks",
    "perquisite": "perks",
    "talent": "talents",
    "martial": "martial_arts",
    "maneuver": "martial_arts",
    "power": "powers",
    "spell": "powers",
    "complication": "complications",
    "disadvantage": "complications",
    "disad": "complications",
    "equipment": "equipment",
    "gear": "equipment",
}
_COLUMN_WORDS = set(
    key("Base Cost CP Damage DCV Effect END Max Name Notes OCV Phase Points Rng Roll Score Total Val Value")
)
_HEADING_WORDS = {
    *_SECTIONS,
    *_COLUMN_WORDS,
    *key("Abilities Ability Arts Experience Matching Movement Racial Special Template"),
}
_TOTAL_WORDS = {
    *_SECTIONS,
    *key("Abilities Ability Arts Available Base Character Cost Earned Experience Grand Matching Package Deal Points"),
    *key("Racial Required Spent Sub Subtotal Template Total Unspent Value XP"),
    *key("AI Automaton Computer Vehicle"),
}
_WORDS = r"[a-z][a-z &/,]{0,60}"
_FIGURE_LAST = re.compile(rf"({_WORDS}?)\s?[:=]?\s?(-?\d{{1,6}})(?: (?:points|pts))?(?:[,;]?\s|$)", re.I)
_FIGURE_FIRST = re.compile(rf"(-?\d{{1,6}})\+?\s({_WORDS}?)(?: \(\d{{1,4}}\))?:?", re.I)
_IN_BRACKETS = re.compile(rf"({_WORDS}) \((-?\d{{1,6}})(?: points| pts)?\):?", re.I)

OWN_TITLE = re.compile(r"(?P<name>.*?) ?\((?:(?P<kind>an? \w+), )?(?P<spent>-?\d{1,9}) of -?\d{1,9} points\):?", re.I)


@dataclass(frozen=True)
class Total:
    label: str
    points: int
    of: Literal["cost", "experience", "other"] = "cost"
    sections: tuple[Section, ...] = ()  # none for the whole


def sections_in(text: str) -> tuple[Section, ...]:
    if {*key("Abilities Equipment")} <= {*key(text)}:  # a vehicle's or a base's, which pays points for both
        return ("powers", "skills")
    return tuple(dict.fromkeys(_SECTIONS[word] for word in key(text) if word in _SECTIONS))


def is_heading(text: str) -> bool:
    """Whether it has only the words that head a section or its columns. `Power` alone is a Skill."""
    text = re.sub(r"^\d{1,3}\+ (?=Disad|Complic)", "", text)
    words = key(text)
    return bool(words) and _HEADING_WORDS.issuperset(words) and text.lower() not in ("power", "end") and "(" not in text


def is_more_of_heading(text: str) -> bool:
    return (is_heading(text) and _COLUMN_WORDS.issuperset(key(text))) or text.lower() == "end"


def heading_total(text: str) -> Total | None:
    """Of a heading such as `Skills (12)`."""
    found = _IN_BRACKETS.fullmatch(text)
    if not found or not is_heading(found[1]) or not sections_in(found[1]) or found[2] == "-0":
        return None
    return _total(found[1], int(found[2]))


def totals_in(text: str) -> list[Total]:
    """Empty unless the text is nothing but totals: `Total Cost: 87`, `8 Total Cost of Template Abilities`."""
    if first := _FIGURE_FIRST.fullmatch(text):
        words = set(key(first[2]))
        if not words <= _TOTAL_WORDS or not words & {"total", "matching", "experience", "base"}:
            return []
        return [_total(first[2], int(first[1]))]
    found, start = [], 0
    while start < len(text):
        last = _FIGURE_LAST.match(text, start)
        words = set(key(last[1])) if last else set()
        counts = words & {"total", "subtotal", "cost", "point", "experience", "xp", "matching", "spent", "unspent"}
        if not last or not words <= _TOTAL_WORDS or not (counts or (":" in last[0] and is_heading(last[1]))):
            return []
        found.append(_total(last[1], int(last[2])))
        start = last.end()
    return found


def _total(label: str, points: int) -> Total:
    words = set(key(label))
    if words & {"experience", "xp", "earned"}:
        return Total(label, points, "other" if words & {"required", "unspent", "spent"} else "experience")
    if words & {"base", "available", "spent", "unspent", "matching"} and words != {"total", "base", "cost"}:
        return Total(label, points, "other")
    return Total(label, points, "cost", sections_in(label))
