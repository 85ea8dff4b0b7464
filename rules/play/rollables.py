"""The rolls on a Sheet that have a button in play."""

from dataclasses import dataclass

from rules.core.rolling_high import RollKind
from rules.costs.base import skill_characteristic
from rules.sheet import Row, Sheet


@dataclass(frozen=True)
class Rollable:
    key: str
    name: str
    kind: RollKind
    roll: int
    with_powers: int


def _on_dex(row: Row) -> bool:
    entry, ability = row.priced.entry, row.priced.ability
    return (skill_characteristic(entry, ability) if entry.roll == "skill" else entry.rolls_on) == "dex"


def rollables(sheet: Sheet) -> list[Rollable]:
    """The load carried comes off every roll on DEX."""
    senses = (sheet.combat.perception, *sheet.combat.senses)
    offered = [
        *((row.id, row.name, row.rolls, row.key == "dex") for row in sheet.characteristics),
        *((f"sense-{at}", each.name, each.amount, False) for at, each in enumerate(senses)),
        *((row.id, row.title, row.rolls, _on_dex(row)) for row in sheet.rows()),
    ]
    found = []
    for key, name, rolls, on_dex in offered:
        if rolls and rolls.roll_kind:
            penalty = sheet.load.dcv if on_dex else 0
            found.append(Rollable(key, name, rolls.roll_kind, int(rolls.always) + penalty, int(rolls.most) + penalty))
    return found
