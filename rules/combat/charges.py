"""The supplies of Charges, and which abilities draw on each."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.costs.pricing import Priced
from rules.formats.write_up import title


@dataclass(frozen=True)
class Charges:
    name: str
    full: int
    used_by: tuple[str, ...]  # the ids of the abilities that draw on them


def charges_of(priced: Iterable[Priced]) -> dict[str, Charges]:
    """By the id of the ability that has them. A framework's are one supply for every slot that has none of its own."""
    found: dict[str, Charges] = {}

    def gather(items: Iterable[Priced], shared: str) -> None:
        for item in items:
            key = item.ability.id
            charges = next((each for each in item.modifiers if each.entry.key == "charges"), None)
            if charges and charges.inherited and shared:
                found[shared] = replace(found[shared], used_by=(*found[shared].used_by, key))
            elif charges and charges.modifier.levels > 0 and item.entry.key != "list":
                found[key] = Charges(title(item), charges.modifier.levels, (key,))
            if item.members:
                gather(item.members, key if key in found else shared)

    gather(priced, "")
    return found
