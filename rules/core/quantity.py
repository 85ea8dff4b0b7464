"""A figure of the sheet as numbers with a unit. `rules.wording.quantities` puts one into words."""

from dataclasses import dataclass
from typing import Literal

from rules.core.rounding import Exact

RollUnit = Literal["characteristic", "skill"]
Unit = Literal[
    "points",
    "extra_points",
    "metres",
    "long_metres",
    "cubic_metres",
    "kilometres",
    "kg",
    "mass",
    "dice",
    "percent",
    "fewer_dc",
    "fewer_metres",
    RollUnit,
]


@dataclass(frozen=True)
class Quantity:
    always: Exact  # the 15 of 15/25
    most: Exact  # the 25: with as many Powers on as can be
    unit: Unit = "points"
    beyond_table: bool = False  # it is more than `most`, where its table ends
    high: bool = False  # a roll that is worded as a bonus

    @classmethod
    def fixed(cls, amount: Exact, unit: Unit = "points") -> "Quantity":
        return cls(amount, amount, unit)

    @property
    def roll_kind(self) -> RollUnit | None:
        match self.unit:
            case "characteristic" | "skill":
                return self.unit
        return None
