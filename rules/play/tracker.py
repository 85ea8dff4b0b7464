"""What each person at the table may see of a fight."""

from dataclasses import dataclass

from rules.play.combatant import Combatant
from rules.play.fight import Fight
from rules.play.success import Side


@dataclass(frozen=True, kw_only=True)
class TrackerRow:
    """One line of the tracker."""

    id: str
    name: str
    side: Side
    current: bool
    holding: bool
    states: tuple[str, ...]
    dead: bool
    effects: tuple[str, ...]  # the labels of those that anyone can see
    numbers: Combatant | None  # None for an NPC, unless the GM is looking


def tracker_rows(fight: Fight, *, gm: bool) -> list[TrackerRow]:
    """In DEX order. Players see the NPCs last, in the order that they joined, so as not to learn their DEX."""
    ordered = fight.in_order()
    if not gm:
        ordered = [each for each in ordered if not each.npc] + [each for each in fight.combatants if each.npc]
    return [
        TrackerRow(
            id=each.id,
            name=each.name,
            side=each.side,
            current=each.id == fight.current,
            holding=each.holding,
            states=each.status.states,
            dead=each.status.dead,
            effects=tuple(dict.fromkeys(chip.label for chip in each.condition.lasting if chip.visible)),
            numbers=each if gm or not each.npc else None,
        )
        for each in ordered
    ]
