"""Loads `layouts.toml`."""

import re
import tomllib
from importlib.resources import files
from typing import Any

from rules.wording.words import key

LAYOUTS = tomllib.loads((files(__package__) / "layouts.toml").read_text(encoding="utf-8"))


def word_list(name: str) -> set[str]:
    return set(key(LAYOUTS["words"][name]["words"]))


def shape(name: str) -> re.Pattern[str]:
    return re.compile("|".join(LAYOUTS["shapes"][name].values()), re.I)


def meanings(table: str) -> dict[str, Any]:
    """Each word in the table, and the name of its row."""
    return {word: name for name, words in LAYOUTS[table].items() for word in key(words)}
