"""How much of a Multipower is in use, and which spells of a pool are prepared."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil

from rules.effects.frameworks import Slot
from rules.effects.powers.power import Power
from rules.play.condition import Condition
from rules.play.fighter import Fighter


def slots_of(fighter: Fighter, framework: str) -> dict[str, Slot]:
    """By id, in the sheet's order."""
    return {each.slot.id: each.slot for each in fighter.powers if each.slot and each.slot.framework == framework}


def prepared_in(fighter: Fighter, condition: Condition, pool: str) -> tuple[str, ...]:
    """The ids of its slots. What no longer fits, after a change to the build, is left out."""
    slots, room, found = slots_of(fighter, pool), fighter.pools[pool].size, []
    for key in condition.prepared.get(pool, slots):
        if key in slots and slots[key].claim <= room:
            room -= slots[key].claim
            found.append(key)
    return tuple(found)


def unprepared(fighter: Fighter, condition: Condition) -> list[Power]:
    ready = {key for pool in fighter.pools for key in prepared_in(fighter, condition, pool)}
    pooled = (each for each in fighter.powers if each.slot and each.slot.framework in fighter.pools)
    return [each for each in pooled if each.slot and each.slot.id not in ready]


def multipower_slot(fighter: Fighter, power: Power) -> Slot | None:
    return power.slot if power.slot and power.slot.framework not in fighter.pools else None


def _points_held(slot: Slot, share: Fraction) -> int:
    return ceil(slot.claim * share) if slot.variable else slot.claim


def claims(fighter: Fighter, condition: Condition, this_phase: Mapping[str, int] | None = None) -> dict[str, int]:
    """The points that each slot holds, by its id. A slot that was used this Phase holds its points until the next."""
    found = dict(this_phase or {})
    for running in condition.on:
        power = None if running.granted else fighter.powers_by_id.get(running.power)
        if power and (slot := multipower_slot(fighter, power)):
            found[slot.id] = max(found.get(slot.id, 0), _points_held(slot, running.share))
    return found


def points_free(fighter: Fighter, held: Mapping[str, int], slot: Slot) -> int:
    """What the other slots leave of the reserve. `held` is from `claims`."""
    others = slots_of(fighter, slot.framework).keys() - {slot.id}
    return max(0, slot.room - sum(held.get(key, 0) for key in others))
