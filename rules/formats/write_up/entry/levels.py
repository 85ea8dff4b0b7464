"""Skill Levels and their kin go without their name, so what they apply to must show which they are."""

import re

from rules.catalogue import Catalogue, Entry
from rules.catalogue.tables import tables
from rules.formats.write_up.entry.vocabulary import ability_names
from rules.wording.words import key, tokens

_LEVELS = re.compile(
    r"[+-]\d{1,5} (?:(?:OCV|DCV|OMCV|DMCV|levels?) )?"
    r"(?:with|to|vs|versus|overall|for|(?:HTH|Hand.To.Hand|Ranged)(?: Combat)?$)\b",
    re.I,
)
_BETWEEN = re.compile(r",? (?:and|or|&) |, |/", re.I)
_PENALTY = re.compile(r"\b(?:offset|vs|versus|penalt)", re.I)
_SKILLS = re.compile(r"\b(?:skills?|rolls?|overall|movement)\b", re.I)
_MENTAL = re.compile(r"\b(?:mental|mind|telepathy|OMCV)\b", re.I)
_COMBAT, _SKILL, _MIND = "combat-skill-levels", "skill-levels", "mental-combat-skill-levels"
# By the sort of thing that they apply to: the entry, its option for one such thing, and that for two or three.
_BY_SORT = {
    "roll": (_SKILL, "single-skill-or-characteristic-roll", "with-any-three-pre-defined-skills"),
    "movement": (_SKILL, "with-one-mode-of-movement", "with-all-modes-of-movement"),
    "mental": (_MIND, "with-a-single-mental-power", "with-a-group-of-mental-powers"),
    "attack": (_COMBAT, "with-any-single-attack", "with-a-small-group-of-attacks"),
}


def kinds_of_level(text: str, catalogue: Catalogue) -> list[Entry]:
    """The likeliest first; none if the text is not worded as levels are."""
    opening = _LEVELS.match(text)
    if not opening:
        return []
    sorts = _sorts(text[opening.end() :].partition(" (")[0], catalogue)
    rolled = _SKILLS.search(text) or {"roll", "movement"} & set(sorts)
    suggested = [
        ("penalty-skill-levels", _PENALTY.search(text)),
        (_SKILL, rolled and "CV" not in text.upper()),
        (_MIND, _MENTAL.search(text) or "mental" in sorts),
        (_COMBAT, True),
        (_SKILL, rolled),
    ]
    return [catalogue.abilities[each] for each in dict.fromkeys(each for each, fits in suggested if fits)]


def options_for(entry: Entry, text: str) -> list[Entry]:
    """What is for a single thing cannot be for `Bite and Claws`."""
    singles = [one for kind, one, _ in _BY_SORT.values() if kind == entry.key and _BETWEEN.search(text)]
    return [option for option in entry.options if option.key not in singles]


def option_for(entry: Entry, text: str, catalogue: Catalogue) -> Entry | None:
    """The kind of level that covers the things that the text names: `with Climbing and Stealth`."""
    sorts = _sorts(text, catalogue)
    if key(text)[:1] == ("ocv",):  # whatever OCV goes with is an attack
        sorts = ["attack"] * len(sorts)
    sort, *others = sorts
    if sort in _BY_SORT and _BY_SORT[sort][0] == entry.key and others in ([], [sort], [sort] * 2):
        return entry.options_by_key[_BY_SORT[sort][1 + bool(others)]]
    return None


def _sorts(text: str, catalogue: Catalogue) -> list[str]:
    return [_sort(item, catalogue) for item in _BETWEEN.split(text, maxsplit=4)]


def _sort(text: str, catalogue: Catalogue) -> str:
    words = [word for word in tokens(text) if word.word != "roll"]
    if any(key(maneuver.name) == tuple(word.word for word in words) for maneuver in tables().maneuvers):
        return "attack"
    for hit in ability_names(catalogue).at(words, 0):
        for entry in (name.entry for name in hit.meanings if hit.end == len(words) or name.entry.subject):
            if entry.rolls or entry.has_roll:
                return "roll"
            if sort := next((each for each in _BY_SORT if each in entry.types), "attack" if entry.maneuver else ""):
                return sort
    return ""
