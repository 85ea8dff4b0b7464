"""The look-up tables of the sheet."""

from functools import cache

from rules.catalogue.entry import Data
from rules.catalogue.load import read


class SpeedRow(Data):
    spd: int
    segments: tuple[int, ...]


class StrengthRow(Data):
    strength: int
    lift_kg: int
    throw_m: int


class SenseGroup(Data):
    key: str
    name: str
    hdc: str
    provides: tuple[str, ...]


class Tables(Data):
    speed_chart: tuple[SpeedRow, ...]
    strength: tuple[StrengthRow, ...]
    sense_groups: tuple[SenseGroup, ...]


@cache
def tables() -> Tables:
    return Tables.model_validate(read("tables.toml"))
