"""The supplies of Charges, and which abilities draw on each."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rules.catalogue.effects.actions import ChargesEffect
from rules.catalogue.effects.using import ReloadEffect
from rules.costs.clips import clip_count
from rules.costs.declared import modifier_effects
from rules.costs.pricing import Priced
from rules.effects.powers.declared import within
from rules.effects.powers.power import Delay
from rules.wording import title


@dataclass(frozen=True)
class Charges:
    name: str
    full: int  # in every clip of every copy
    used_by: tuple[str, ...]  # the ids of the abilities that draw on them
    clip: int = 0  # how many can be used before reloading; 0 where there are no clips
    reload: Delay = field(default_factory=Delay)  # beyond a Full Phase


def charges_of(priced: Iterable[Priced]) -> dict[str, Charges]:
    """By the id of the ability that has them. A framework's are one supply for every slot that has none of its own."""
    found: dict[str, Charges] = {}

    def gather(items: Iterable[Priced], shared: str, holders: int) -> None:
        for item in items:
            key, copies = item.ability.id, holders * item.ability.quantity
            charges = next((valued for valued, _ in modifier_effects(item, ChargesEffect)), None)
            if charges and charges.inherited and shared:
                found[shared] = replace(found[shared], used_by=(*found[shared].used_by, key))
            elif charges and charges.modifier.levels > 0 and not item.entry.is_list:
                each, clips = charges.modifier.levels, clip_count(charges.entry, charges.modifier)
                slow = next(iter(within(charges, ReloadEffect)), ReloadEffect(type="reload"))
                reload = Delay(next_phase=slow.next_phase, seconds=slow.seconds)
                found[key] = Charges(title(item), each * clips * copies, (key,), each if clips > 1 else 0, reload)
            if item.members:
                gather(item.members, key if key in found else shared, copies)

    gather(priced, "", 1)
    return found
