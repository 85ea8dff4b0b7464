"""The figures a fight needs, from the Characteristics and what adds to them."""

from dataclasses import dataclass

from rules.catalogue.tables import tables
from rules.characteristics import Values
from rules.costs.pricing import Priced
from rules.rolls import characteristic_roll


@dataclass(frozen=True)
class Figure:
    name: str
    value: str
    working: str = ""


@dataclass(frozen=True, kw_only=True)
class Combat:
    phases: tuple[int, ...]
    values: tuple[Figure, ...]  # OCV, DCV, OMCV and DMCV
    defenses: tuple[Figure, ...]
    movement: tuple[Figure, ...]
    other: tuple[Figure, ...]  # Perception, STR damage, lift, Presence Attack


def phases(spd: int) -> tuple[int, ...]:
    return tables().speed_chart[max(0, min(12, spd))].segments


def combat_of(priced: tuple[Priced, ...], values: Values, perception_bonus: int) -> Combat:
    second = values.second
    perception = characteristic_roll(second["int"], "INT").plus(perception_bonus, "Enhanced Perception")
    return Combat(
        phases=phases(values.first["spd"]),
        values=tuple(Figure(key.upper(), str(second[key])) for key in ("ocv", "dcv", "omcv", "dmcv")),
        defenses=tuple(Figure(key.upper(), str(second[key])) for key in ("pd", "ed")),
        movement=tuple(Figure(key.title(), f"{second[key]}m") for key in ("running", "swimming", "leaping")),
        other=(Figure("Perception", f"{perception.target}-", perception.working),),
    )
