"""Aiming at one Hit Location, or at a part of the body."""

from dataclasses import dataclass
from functools import cache

from rules.catalogue.tables import tables

_LAST_LOCATION = 18


@dataclass(frozen=True)
class Aim:
    name: str
    ocv: int
    dice: int  # for the Hit Location, in place of 3d6
    plus: int

    def location(self, rolled: int) -> int:
        return min(_LAST_LOCATION, rolled + self.plus)


@cache
def aims() -> dict[str, Aim]:
    """By name."""
    shots = (Aim(each.name, each.ocv, each.dice, each.plus) for each in tables().placed_shots)
    places = (Aim(each.name, each.ocv, 0, each.low) for each in tables().hit_locations)
    return {each.name: each for each in (*shots, *places)}
