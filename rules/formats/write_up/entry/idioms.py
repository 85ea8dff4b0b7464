"""Rewrites the turns of phrase in `idioms.toml` as the catalogue would put them."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files

from rules.formats.write_up.entry.rewrites import REWRITES, beings
from rules.wording.words import COUNT, GAP
from rules.wording.write_ups import COVERS_BASE

_NAMED = {
    "<count>": COUNT,
    "<name>": GAP,
    "<head>": r"^((?:[^,;()]|\([^()]*\))*?)",  # up to any place before the first comma outside brackets
    "<rolled>": "STR|DEX|CON|INT|EGO|PRE",
    "<value>": r"[+-](?:\d )?\d(?:/\d)?",
    "<defense>": r"(?:physical|energy|mental|resistant|normal|\d\d ?%)",
    "<covers base>": COVERS_BASE,
    "<anywhere>": "Vacuum; High Pressure; High Radiation; Intense Cold; Intense Heat",
}


@dataclass(frozen=True)
class Idiom:
    """`idioms.toml` says what each field holds."""

    example: list[str]
    pattern: re.Pattern[str]
    becomes: str = ""
    by: str = ""
    remark: str = ""

    def rewrite(self, text: str) -> str:
        function = partial(beings, self.becomes) if self.by == "beings" else REWRITES.get(self.by)
        return self.pattern.sub(function or self.becomes, text)


def _filled(text: str) -> str:
    for name, pattern in _NAMED.items():
        text = text.replace(name, pattern)
    return text


@cache
def idioms() -> dict[str, list[Idiom]]:
    """By where they apply: a table's name, or the key of an entry."""
    found: dict[str, list[Idiom]] = {}
    for table, rows in tomllib.loads((files(__package__) / "idioms.toml").read_text(encoding="utf-8")).items():
        for row in rows:
            row |= {"pattern": re.compile(_filled(row["pattern"]), re.I), "becomes": _filled(row.get("becomes", ""))}
            places = row.pop("entries", [table])
            idiom = Idiom(**row)
            for place in places:
                found.setdefault(place, []).append(idiom)
    return found


def reworded(place: str, text: str) -> str:
    for idiom in idioms().get(place, ()):
        if idiom.pattern.search(text):
            text = idiom.rewrite(text)
    return text
