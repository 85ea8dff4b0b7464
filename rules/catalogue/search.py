"""Finds catalogue entries by name, short name, option or summary, and forgives typos."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from enum import IntEnum
from functools import lru_cache

from rules.build import SECTIONS, Ability, Section
from rules.catalogue import Catalogue, Entry, home_section
from rules.core.fields import MAX_LINE

_CLOSE_ENOUGH = 0.75
EXACT = 100
BY_NAME = 70  # the least score of a name that holds every word typed
_MENTIONED = 30
# What people type, for the word that the catalogue or a library has.
_OTHER_WORDS = {
    "chain": "mail",
    "chainmail": "mail",
    "platemail": "plate",
    "helmet": "helm",
    "armor": "armour",
    "armour": "armor",
}


class Match(IntEnum):
    """How a score was earned."""

    NONE = 0
    MENTIONED = 1
    MISTYPED = 2
    BY_NAME = 3
    IN_FULL = 4  # the whole name, or a short name


def match_of(score: float) -> Match:
    if score >= EXACT - 1:
        return Match.IN_FULL
    if score >= BY_NAME:
        return Match.BY_NAME
    if score > _MENTIONED:
        return Match.MISTYPED
    return Match.MENTIONED if score else Match.NONE


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    unaccented = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return tuple(re.findall(r"[^\W_]+", unaccented.casefold()))


def folded(name: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return "".join(_words(name.strip()[:MAX_LINE]))  # cut, since the words are cached


def folded_singular(name: str) -> str:
    """The same for `Gesture` and `gestures`."""
    return folded(name).removesuffix("s")


def in_other_words(query: str) -> str:
    """`mail shirt` for `Chain Mail Shirt`; empty if no word has another."""
    typed = _words(query[:80])
    others = tuple(_OTHER_WORDS.get(word, word) for word in typed)
    return " ".join(dict.fromkeys(others)) if others != typed else ""


@lru_cache(maxsize=16384)
def _likeness(typed: str, word: str) -> float:
    if word.startswith(typed):
        return 1
    if len(typed) < 4:
        return 0
    # Against the word's start as well, as the typing may be unfinished.
    matchers = (SequenceMatcher(None, typed, each) for each in (word, word[: len(typed)]))
    return max(each.ratio() if each.quick_ratio() >= _CLOSE_ENOUGH else 0 for each in matchers)


def _name_score(typed: tuple[str, ...], name: str) -> float:
    words = _words(name)
    if not words:
        return 0
    if "".join(words) == "".join(typed):
        return EXACT
    # Of two that match as well, the one with fewer words comes first.
    if "".join(words).startswith("".join(typed)):
        return 90 - len(words) / 10
    worst = min(max(_likeness(each, word) for word in words) for each in typed)
    if worst < _CLOSE_ENOUGH:
        return 0
    return (80 if worst == 1 else 60 * worst) - len(words) / 10


def score(query: str, names: Sequence[str], about: str = "") -> float:
    """Higher is better, and 0 is no match. `about` counts only for whole words or their starts."""
    typed = _words(query[:80])
    if not typed:
        return 1
    # A short or older name scores 1 less than the first.
    best = max(_name_score(typed, name) - (1 if index else 0) for index, name in enumerate(names))
    if best > 0:
        return best
    mentioned = all(any(word.startswith(each) for word in _words(about)) for each in typed)
    return _MENTIONED if mentioned else 0


def matches(query: str, entries: Iterable[Entry]) -> list[tuple[float, Entry, str]]:
    """The entries that match, each with its score and the option that the query named, as "OAF" does."""
    found = []
    typed = _words(query[:80])
    for entry in (each for each in entries if not each.retired):
        parts = " ".join(part.name for part in (*entry.options, *entry.adders, *entry.modifiers) if len(part.name) < 40)
        best, option = score(query, (entry.name, *entry.also), f"{entry.summary} {parts}"), ""
        if typed and not entry.banded:
            for each in entry.options:
                if best < 85 and _words(each.name) == typed:
                    best, option = 85, each.key
        if best:
            found.append((best, entry, option))
    return found


def sections_for(entry: Entry) -> tuple[Section, ...]:
    """Where an entry can be bought, its usual place first. Most things can also be a Power or a piece of gear."""
    if entry.is_list:
        return ("powers", *(section for section in SECTIONS[1:] if section != "powers"))
    if entry.kind == "characteristic":
        return () if entry.custom else ("powers", "equipment")
    usual = home_section(entry)
    if entry.kind in ("complication", "enhancer", "maneuver"):
        return (usual,)
    return tuple(dict.fromkeys((usual, "powers", "equipment")))


def can_be_in(ability: Ability, section: Section, catalogue: Catalogue) -> bool:
    return section in sections_for(catalogue.abilities[ability.key])
