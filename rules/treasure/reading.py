"""Finds the coins and the library's items in what a GM has typed as a gift."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from rules.catalogue import Catalogue
from rules.core.fields import MAX_LEVELS, RefusedError
from rules.effects.equipment.coins import read_coins, with_more
from rules.library import Item, Library
from rules.library.items import slug
from rules.treasure.parcels import MAX_LOTS, Lot, Parcel, can_be_given

_LONGEST_LINE = 300
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "fe"), ("ves", "f"), ("ves", "ff"))
_BULLET = re.compile(r"^[-*•]\s+")
_BETWEEN = re.compile(r"[;+&]|,(?!\d{3}\b)|\band\b", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"(?:(?P<count>\d{1,6})(?:\s*×\s*|\s*x\s+|\s+)|(?:an?|one)\s+)(?P<name>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<name>.+?)\s*\(?(?:×|\bx)\s*(?P<count>\d{1,6})\)?", re.IGNORECASE)


def _coins(text: str) -> Parcel | None:
    """A bare number could be anything, and so could `+5 CP`."""
    if re.search(r"[a-z]", text, re.IGNORECASE) and not text.startswith("+"):
        with suppress(RefusedError):
            return Parcel(coins=read_coins(text))
    return None


def _singulars(key: str) -> Iterator[str]:
    """The key, and then with each word in turn taken for a plural, as in `flasks-of-oil`."""
    yield key
    words = key.split("-")
    for at, word in enumerate(words):
        for plural, singular in _PLURAL_ENDINGS:
            if word.endswith(plural):
                yield "-".join([*words[:at], word.removesuffix(plural) + singular, *words[at + 1 :]])


def _lot(text: str, items: dict[str, Item]) -> Parcel | None:
    readings = [(text, 1)]
    for pattern in (_COUNT_FIRST, _COUNT_LAST):
        if found := pattern.fullmatch(text):
            readings.append((found["name"], int(found["count"] or 1)))
    for name, count in readings:
        if item := next((items[key] for key in _singulars(slug(name)) if key in items), None):
            if not 1 <= count <= MAX_LEVELS:
                raise RefusedError(f"Give from 1 to {MAX_LEVELS:,} of {item.name}.")
            return Parcel(lots=(Lot(item=item.id, name=item.name, count=count),))
    return None


def _parcels(line: str, items: dict[str, Item]) -> list[Parcel]:
    """Empty unless the whole line is treasure."""
    if len(line) > _LONGEST_LINE:
        return []
    line = _BULLET.sub("", line.strip())
    for parts in ([line], [part.strip() for part in _BETWEEN.split(line) if part.strip()]):
        found = [_coins(part) or _lot(part, items) for part in parts]
        if all(found):
            return [each for each in found if each]
    return []


def read_parcel(text: str, library: Library, catalogue: Catalogue) -> tuple[Parcel, str]:
    """From lines such as `300 silver` and `2 Daggers, a Longsword`. Also the other lines, which are write-ups."""
    items = {slug(item.name): item for item in library.values() if slug(item.name) and can_be_given(item, catalogue)}
    parcel = Parcel()
    others: list[str] = []
    for line in text.lstrip("\ufeff").strip().splitlines():
        # Under a write-up, an indented `Dagger` is a part of it.
        found = _parcels(line, {} if line[:1].isspace() and any(others) else items)
        others.append("" if found else line.rstrip())
        for each in found:
            parcel = replace(parcel, coins=with_more(parcel.coins, each.coins), lots=parcel.lots + each.lots)
        if len(parcel.lots) > MAX_LOTS:
            raise RefusedError(f"Give at most {MAX_LOTS} items at a time.")
    if not parcel:
        return parcel, text
    return parcel, "\n".join(others).strip()
