"""Rewrites the turns of phrase in `idioms.toml` as the catalogue would put them."""

import re
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files

from rules.catalogue import Entry
from rules.formats.write_up.entry.rewrites import REWRITES, beings, growth
from rules.wording.words import COUNT, GAP, split
from rules.wording.write_ups import COVERS_BASE

_NAMED = {
    "<count>": COUNT,
    "<name>": GAP,
    "<rolled>": "STR|DEX|CON|INT|EGO|PRE",
    "<value>": r"[+-](?:\d )?\d(?:/\d)?",
    "<defense>": r"(?:physical|energy|mental|resistant|normal|\d\d ?%)",
    "<covers base>": COVERS_BASE,
    "<anywhere>": "Vacuum; High Pressure; High Radiation; Intense Cold; Intense Heat",
}


@dataclass(frozen=True)
class Idiom:
    example: str
    means: str
    pattern: re.Pattern[str]
    becomes: str = ""
    by: str = ""
    entries: tuple[str, ...] = ()

    def rewrite(self, text: str, entry: Entry | None) -> str:
        result: str | Callable[[re.Match[str]], str]
        if self.by == "beings":
            result = partial(beings, self.becomes)
        elif self.by == "growth" and entry:
            result = partial(growth, entry)
        else:
            result = REWRITES[self.by] if self.by else self.becomes
        return self.pattern.sub(result, text)


def _filled(text: str) -> str:
    for name, pattern in _NAMED.items():
        text = text.replace(name, pattern)
    return text


@cache
def idioms() -> dict[str, list[Idiom]]:
    """By where they apply."""
    data = tomllib.loads((files(__package__) / "idioms.toml").read_text(encoding="utf-8"))
    return {
        place: [
            Idiom(
                example=row["example"][0],
                means=row["example"][1],
                pattern=re.compile(_filled(row["pattern"]), re.I),
                becomes=_filled(row.get("becomes", "")),
                by=row.get("by", ""),
                entries=tuple(row.get("entries", ())),
            )
            for row in rows
        ]
        for place, rows in data.items()
    }


def _rewritten(text: str, listed: Iterable[Idiom], entry: Entry | None = None) -> str:
    for idiom in listed:
        text = idiom.rewrite(text, entry)
    return text


def ability_idioms(text: str) -> str:
    """For the text in which the ability is still to be found."""
    return _rewritten(text, idioms()["ability"])


def with_commas(text: str) -> str:
    """With a first modifier set apart from what it modifies."""
    first = next(split(text, re.compile(r"[,;]")))[1]
    return _rewritten(first, idioms()["comma"]) + text[len(first) :]


def entry_idioms(entry: Entry, text: str) -> str:
    return _rewritten(text, (idiom for idiom in idioms()["entry"] if entry.key in idiom.entries), entry)


def modifier_idioms(text: str) -> str:
    return _rewritten(text, idioms()["modifier"])
