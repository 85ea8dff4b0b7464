"""Reads one of the catalogue's data files."""

import tomllib
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any

DATA = files("rules.catalogue") / "data"


@cache
def read(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / name).read_text(encoding="utf-8"), parse_float=Fraction)
