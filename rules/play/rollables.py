"""The rolls on a Sheet that a tap can make."""

import re
from dataclasses import dataclass

from rules.build import Ability, Build, walk
from rules.catalogue import Catalogue
from rules.costs.base import skill_characteristic
from rules.effects.combat import Figure
from rules.play.success import RollKind
from rules.sheet import Row, Sheet


@dataclass(frozen=True)
class Rollable:
    key: str
    name: str
    kind: RollKind
    roll: int
    with_powers: int


def _figures(text: str) -> list[int]:
    """The one or two numbers of `15`, `15/25` or `12-/14-`."""
    return [int(number) for number in re.findall(r"(?<!\d)-?\d+", text)]


def roll_kind(row: Row, catalogue: Catalogue) -> RollKind:
    return "characteristic" if catalogue.abilities[row.key].roll in ("characteristic", "perception") else "skill"


def perceptions(sheet: Sheet) -> list[Figure]:
    return [*(figure for figure in sheet.combat.other if figure.name == "Perception"), *sheet.combat.senses]


def _on_dex(ability: Ability, catalogue: Catalogue) -> bool:
    entry = catalogue.abilities[ability.key]
    return (skill_characteristic(entry, ability) if entry.roll == "skill" else entry.rolls_on) == "dex"


def rollables(sheet: Sheet, build: Build) -> list[Rollable]:
    """For a Sheet as it was made, before any `rolled_high`. The load carried comes off every roll on DEX."""
    found: list[tuple[str, str, RollKind, str]] = [
        *((row.id, row.name, "characteristic", row.roll_text) for row in sheet.characteristics),
        *((f"sense-{at}", each.name, "characteristic", each.value) for at, each in enumerate(perceptions(sheet))),
        *((row.id, row.title, roll_kind(row, sheet.catalogue), row.roll_text) for row in sheet.rows()),
    ]
    on_dex = {row.id for row in sheet.characteristics if row.key == "dex"}
    on_dex |= {ability.id for ability in walk(build.abilities) if _on_dex(ability, sheet.catalogue)}
    return [
        Rollable(key, name, kind, rolls[0], rolls[-1])
        for key, name, kind, text in found
        if (rolls := [roll + sheet.load.dcv * (key in on_dex) for roll in _figures(text)])
    ]
