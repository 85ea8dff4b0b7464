"""A priced ability with its effects, and with the containers that hold it."""

from collections.abc import Iterable, Iterator
from dataclasses import field

from rules.core.frozen import dataclass
from rules.core.memo import remembered
from rules.costs.chosen_effects import Effects
from rules.costs.pricing import Priced
from rules.wording import title


@remembered
def effects_of(item: Priced) -> Effects:
    return Effects(item.entry, item.ability, [(each.entry, each.modifier) for each in item.modifiers])


@dataclass(frozen=True)
class Placed:
    """An ability with what holds it, outermost first."""

    item: Priced
    above: tuple[Priced, ...] = field(compare=False)  # or a list would be compared whole for each of its members

    @property
    def whole(self) -> Priced | None:
        return next((each for each in self.above if each.entry.holds == "parts"), None)

    @property
    def framework(self) -> Priced | None:
        return next((each for each in self.above if each.entry.kind == "framework" and not each.entry.is_list), None)

    @property
    def name(self) -> str:
        """A part of a compound Power, or of a piece of equipment, goes by the name of the whole."""
        item, holder = self.item, self.above[-1] if self.above else None
        if not holder or not holder.ability.name or holder.entry.is_list:
            return title(item)
        if holder.entry.holds == "parts" and not item.ability.name:
            return holder.ability.name
        one_thing = holder.entry.holds == "parts" or item.ability.section == "equipment"
        return f"{holder.ability.name}: {title(item)}" if one_thing else title(item)

    @property
    def carried(self) -> bool:
        return self.item.ability.carried and all(each.ability.carried for each in self.above)


def placed(items: Iterable[Priced]) -> Iterator[Placed]:
    return (place for item in items for place in _places(item, ()))


@remembered
def _places(item: Priced, above: tuple[Priced, ...]) -> list[Placed]:
    return [Placed(item, above), *(place for member in item.members for place in _places(member, (*above, item)))]
