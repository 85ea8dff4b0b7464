"""The look-up tables of the sheet."""

from fractions import Fraction
from functools import cache
from typing import Literal

from rules.catalogue.effects.actions import ManeuverEffect
from rules.catalogue.files import read
from rules.catalogue.model import Data


class SpeedRow(Data):
    spd: int
    segments: tuple[int, ...]


class StrengthRow(Data):
    strength: int
    lift_kg: int


class SenseGroup(Data):
    key: str
    name: str
    hdc: str
    provides: tuple[str, ...]


class HitLocation(Data):
    low: int
    high: int
    name: str
    killing_stun: int
    normal_stun: Fraction
    body: Fraction
    ocv: int


class PlacedShot(Data):
    name: str
    short: str
    ocv: int
    dice: int
    plus: int


class RangeRow(Data):
    up_to_m: int
    ocv: int


class StandardManeuver(Data):
    key: str
    name: str
    summary: str
    effect: ManeuverEffect
    goes_with: Literal["hth", "any-attack", "maneuver"] = "hth"
    ocv_per_extra_attack: int = 0


class Encumbrance(Data):
    from_percent: int
    dcv: int
    movement_m: int
    end_per_turn: int


class StartingSilver(Data):
    key: str
    name: str
    silver: tuple[int, ...]


class WeaponGroup(Data):
    key: str
    name: str
    familiarity: str  # the adder of Weapon Familiarity that covers it
    ranged: bool = False
    weapons: tuple[str, ...]
    also: tuple[str, ...] = ()


class Tables(Data):
    speed_chart: tuple[SpeedRow, ...]
    strength: tuple[StrengthRow, ...]
    sense_groups: tuple[SenseGroup, ...]
    hit_locations: tuple[HitLocation, ...]
    placed_shots: tuple[PlacedShot, ...]
    range_modifiers: tuple[RangeRow, ...]
    maneuvers: tuple[StandardManeuver, ...]
    encumbrance: tuple[Encumbrance, ...]
    starting_silver: tuple[StartingSilver, ...]
    weapon_groups: tuple[WeaponGroup, ...]


@cache
def tables() -> Tables:
    return Tables.model_validate(read("tables.toml"))
