"""Drawing on Charges and Endurance Reserves."""

from dataclasses import replace

from rules.core.fields import RefusedError
from rules.play.condition import Condition
from rules.play.fighter import Fighter
from rules.play.health import set_current, status


def charges_for(fighter: Fighter, ability: str) -> str:
    """The key of the supply that it draws on; empty if it has none."""
    return next((key for key, charges in fighter.charges.items() if ability in charges.used_by), "")


def use_charge(condition: Condition, fighter: Fighter, ability: str, count: int = 1) -> Condition:
    """Nothing changes for an ability that has no Charges."""
    if not (key := charges_for(fighter, ability)):
        return condition
    charges, left = fighter.charges[key], status(condition, fighter).supplies[key]
    if not left:
        raise RefusedError(f"{charges.name} has no Charges left.")
    if key in condition.unloaded:
        raise RefusedError(f"{charges.name} has to be reloaded.")
    loaded = (left - 1) % charges.clip + 1 if charges.clip else left
    if count > loaded:
        raise RefusedError(f"That takes {count} Charges, and {charges.name} has {loaded} ready.")
    condition = set_current(condition, fighter, key, left - count)
    if count == loaded and left > loaded:  # the clip is empty, and there is another
        return replace(condition, unloaded=(*condition.unloaded, key))
    return condition


def draw_on(condition: Condition, fighter: Fighter, reserve: str, end: int) -> Condition:
    """An Endurance Reserve gives no more than it has."""
    if reserve not in fighter.reserves:
        raise RefusedError(f"{fighter.name} has no such Endurance Reserve.")
    if end > (left := status(condition, fighter).supplies[reserve]):
        raise RefusedError(f"That takes {end} END, and {fighter.reserves[reserve].name} has {left}.")
    return set_current(condition, fighter, reserve, left - end)


def set_refilling(condition: Condition, fighter: Fighter, reserve: str, *, refilling: bool) -> Condition:
    """Whether the circumstance of a Reserve's Limited Recovery holds."""
    if reserve not in fighter.reserves or not fighter.reserves[reserve].limited:
        raise RefusedError(f"{fighter.name} has no such Reserve with Limited Recovery.")
    others = tuple(key for key in condition.refilling if key != reserve)
    return replace(condition, refilling=(*others, reserve) if refilling else others)
