"""The supplies of Charges, and which abilities draw on each."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.build import Modifier
from rules.costs.pricing import Priced
from rules.formats.write_up import title


@dataclass(frozen=True)
class Charges:
    name: str
    full: int  # in every clip of every copy
    used_by: tuple[str, ...]  # the ids of the abilities that draw on them
    clip: int = 0  # how many can be used before reloading; 0 where there are no clips


def _clips(charges: Modifier) -> int:
    """As many as the write-up says, which is HERO Designer's own count where a file gave one."""
    clips = next((adder for adder in charges.adders if adder.key == "clips"), None)
    if clips is None:
        return 1
    stated = re.search(r"[1-9]\d{0,8}", clips.label)
    return int(stated[0]) if stated else 1 << max(0, clips.levels)


def charges_of(priced: Iterable[Priced]) -> dict[str, Charges]:
    """By the id of the ability that has them. A framework's are one supply for every slot that has none of its own."""
    found: dict[str, Charges] = {}

    def gather(items: Iterable[Priced], shared: str, holders: int) -> None:
        for item in items:
            key, copies = item.ability.id, holders * item.ability.quantity
            charges = next((valued for valued in item.modifiers if valued.entry.key == "charges"), None)
            if charges and charges.inherited and shared:
                found[shared] = replace(found[shared], used_by=(*found[shared].used_by, key))
            elif charges and charges.modifier.levels > 0 and item.entry.key != "list":
                each, clips = charges.modifier.levels, _clips(charges.modifier)
                found[key] = Charges(title(item), each * clips * copies, (key,), each * (clips > 1))
            if item.members:
                gather(item.members, key if key in found else shared, copies)

    gather(priced, "", 1)
    return found
