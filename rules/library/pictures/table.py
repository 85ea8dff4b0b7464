"""The pictures that there are, from `pictures.toml`."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Literal

from rules.catalogue.model import Data

Subject = Literal["sheet_kinds", "item_kinds", "weapon_groups", "damage_kinds", "power_types", "equipment_giving"]


class Picture(Data):
    key: str
    group: str
    name: str
    icon: str
    # What it stands for where nobody has picked a picture.
    sheet_kinds: tuple[str, ...] = ()
    item_kinds: tuple[str, ...] = ()
    weapon_groups: tuple[str, ...] = ()
    damage_kinds: tuple[str, ...] = ()
    power_types: tuple[str, ...] = ()
    equipment_giving: tuple[str, ...] = ()  # catalogue keys


@cache
def pictures() -> Mapping[str, Picture]:
    groups = tomllib.loads((files("rules.library.pictures") / "pictures.toml").read_text(encoding="utf-8"))
    return {
        key: Picture(key=key, group=group, **fields) for group, rows in groups.items() for key, fields in rows.items()
    }


def known(key: str) -> str:
    """Empty for a key that is no picture's, as a file may hold."""
    return key if key in pictures() else ""


@cache
def _by_subject(subject: Subject) -> Mapping[str, str]:
    return {each: picture.key for picture in pictures().values() for each in getattr(picture, subject)}


def standing_for(subject: Subject, keys: Iterable[str]) -> str:
    """The picture of the first of these that has one."""
    found = _by_subject(subject)
    return next((found[key] for key in keys if key in found), "")
