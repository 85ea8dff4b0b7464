"""Findings that hold in every campaign: the budget, frameworks, and choices that do not go together."""

from collections.abc import Iterator

from rules.costs.budget import Points
from rules.costs.pricing import Priced, every
from rules.findings import Finding
from rules.formats.write_up import title
from rules.rounding import round_cost
from rules.suitability import objections


def general_findings(priced: tuple[Priced, ...], points: Points) -> Iterator[Finding]:
    if points.left < 0:
        yield Finding(
            key="budget",
            what=f"Overspent by {-points.left}",
            by=-points.left,
            working=f"{points.working}; {points.spent} spent",
            mend="Take more Complications, or buy less." if points.shortfall else "Buy less, or ask for experience.",
        )
    for item in every(priced):
        ability = item.ability
        if ability.unpriced:
            yield Finding(
                key=f"unpriced:{ability.id}",
                what=f"{title(item)} could not be priced",
                working=ability.unpriced,
                mend="Open it, set its cost, and mark it as checked.",
                abilities=(ability.id,),
            )
        for key, objection in objections(item):
            yield Finding(
                key=f"fit:{ability.id}:{key}",
                what=f"{title(item)}: {objection}",
                mend="Change it, or agree it with the GM.",
                abilities=(ability.id,),
            )
        if item.entry.kind == "framework" and item.entry.key != "list":
            yield from _slots_too_large(item)


def _own_active(slot: Priced) -> int:
    """Active Points without the Advantages that the framework hands down."""
    advantages = sum(each.value for each in slot.modifiers if each.value > 0 and not each.inherited)
    if all(not each.inherited or each.value <= 0 for each in slot.modifiers):
        return slot.active
    return round_cost(slot.base * (1 + advantages)) + sum(map(_own_active, slot.members))


def _slots_too_large(framework: Priced) -> Iterator[Finding]:
    ability = framework.ability
    pool = framework.entry.pricing == "pool"
    control = sum(adder.levels for adder in ability.adders if adder.key == "control-cost")
    room, name = (control, "Control Cost") if pool else (ability.amounts.get("reserve", 0), "reserve")
    for slot in framework.members:
        if (active := _own_active(slot)) > room:
            yield Finding(
                key=f"slot:{slot.ability.id}",
                what=f"{title(slot)} is too large for {title(framework)}",
                by=active - room,
                working=f"{active} Active Points against a {name} of {room}",
                mend=f"Raise the {name} to {active}, or make the slot smaller.",
                abilities=(slot.ability.id, ability.id),
            )
        elif pool and slot.real > ability.levels:
            yield Finding(
                key=f"slot:{slot.ability.id}",
                what=f"{title(slot)} does not fit in {title(framework)}",
                by=slot.real - ability.levels,
                working=f"a Real Cost of {slot.real} against a pool of {ability.levels}",
                mend=f"Raise the pool to {slot.real}, or limit the slot further.",
                abilities=(slot.ability.id, ability.id),
            )
