"""The template of each catalogue entry, which the writer fills and the reader takes its phrases from."""

import re
from fractions import Fraction
from functools import cache
from math import ceil

from rules.catalogue import Entry
from rules.catalogue.files import read
from rules.core.memo import remembered
from rules.core.numbers import plain, read_number
from rules.wording.words import key

SLOT = re.compile(r"\{([\w+-]+)\}")


@cache
def sense_keys() -> frozenset[str]:
    return frozenset(sense["key"] for sense in read("shared.toml")["extra-senses"])


@cache
def in_print(text: str) -> str:
    """The catalogue's words with fraction glyphs, and without the marks of a blank to fill."""
    text = re.sub(r"(?:\d )?[13]/[234](?!\d)", lambda match: plain(read_number(match[0])), text)
    return text.replace("[", "").replace("]", "").replace("->", "to")


@remembered
def template(entry: Entry) -> str:
    """For an ability, a modifier or an adder."""
    if entry.printed is not None:
        return in_print(entry.printed)
    if entry.wording:
        return in_print(entry.wording).replace(entry.name, "{name}")
    if entry.kind in ("skill", "perk", "complication") or entry.roll:
        return "{name}<: {subject}>< {roll}>"
    if entry.kind == "characteristic":
        return "{+n} {name}"
    if not entry.takes_levels or entry.banded or entry.custom:
        return "{name}"
    sizes = {"Dice": "{name} {dice}", "Metres": "{name} {n}m"}
    if entry.levels_name in sizes:
        return sizes[entry.levels_name]
    if entry.scale:
        return "{name} (x{n})"
    return "{name}< (x{n})>" if entry.is_modifier else "{name} ({n})"


@remembered
def adder_template(entry: Entry) -> str:
    if not entry.options or "{option}" in template(entry):
        return template(entry)
    return "{option}" if entry.required else template(entry) + ": {option}"


@remembered
def lead_in(entry: Entry) -> re.Pattern[str]:
    """The words before a subject, such as the `from` of a Vulnerability."""
    before = re.search(r"([a-z][a-z. ]*) \{subject\}", template(entry))
    return re.compile(rf"^(?:{re.escape(before[1]) + '|' if before else ''}by|to|from|vs\.?|defense is) ", re.I)


def option_template(option: Entry) -> str:
    return in_print(option.name if option.printed is None else option.printed)


@remembered
def spellings(entry: Entry) -> tuple[str, ...]:
    """Every way that the entry is known to be written, some with slots."""
    found = [entry.name, *entry.also, entry.hdc_alias, *entry.read_as, *entry.implies]
    if entry.kind == "part":
        found += [entry.wording, entry.printed or ""]
    return tuple(dict.fromkeys(filter(None, found)))


@remembered
def _shapes(entry: Entry) -> set[tuple[str, ...]]:
    return {_shape(SLOT.sub("", spelling)) for spelling in spellings(entry)}


def _shape(text: str) -> tuple[str, ...]:
    return tuple(word for word in key(text) if word.isalpha())


def only_names(entry: Entry, text: str) -> bool:
    """Whether the text says what the entry is, and no more."""
    return _shape(text) in _shapes(entry)


def shown(entry: Entry, levels: int) -> Fraction | int:
    """What `{n}` stands for."""
    size = entry.size(levels) + entry.printed_from
    return size if entry.printed_step == 1 else size * entry.printed_step


def levels_for(entry: Entry, number: Fraction) -> int:
    """The fewest levels that give so much."""
    size = number / entry.printed_step - entry.printed_from
    if not entry.scale:
        return ceil(size)
    return next((levels for levels in range(entry.level_limit) if entry.size(levels) >= size), entry.level_limit)
