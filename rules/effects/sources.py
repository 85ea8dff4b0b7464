"""The abilities that count toward a character's figures. Every sum is over a list of these, which its caller picks."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from rules.catalogue import option_of
from rules.catalogue.effects.figures import FrameworkEffect, OnlyAgainstEffect
from rules.core.frozen import dataclass
from rules.core.memo import remembered
from rules.costs.chosen_effects import chosen_effect
from rules.costs.modifiers import Valued
from rules.costs.pricing import Priced
from rules.effects.frameworks import Slot, slot_in

EVERYWHERE = frozenset(range(3, 19))


@dataclass(frozen=True)
class Source:
    """An ability, with what it takes from the abilities that hold it."""

    item: Priced
    slot: Slot | None  # the slot that it is, or is a part of
    locations: frozenset[int]  # the Hit Location rolls that it covers
    at_hand: bool  # neither stowed nor packed

    @property
    def id(self) -> str:
        return self.item.ability.id

    @property
    def name(self) -> str:
        ability = self.item.ability
        return ability.name or ability.label or self.item.entry.name

    @property
    def always(self) -> bool:
        """Whether it counts in the first figure of 15/25 as well as the second."""
        return self.item.ability.section == "characteristics" or self.item.ability.counts == "always"

    @cached_property
    def only_against(self) -> str:
        """Empty if it works against everything."""
        return " and ".join(dict.fromkeys(filter(None, map(_condition, self.item.modifiers))))


def _condition(valued: Valued) -> str:
    modifier = valued.modifier
    if modifier.only_against or not chosen_effect(valued.entry, modifier, OnlyAgainstEffect):
        return modifier.only_against
    option = option_of(valued.entry, modifier)
    return modifier.option_text or modifier.subject or modifier.comment or (option.name if option else "some attacks")


def owned(priced: Iterable[Priced]) -> list[Source]:
    """Everything, even what is left at home or kept off the sheet."""
    return [source for item in priced for source in _outermost(item)]


def on_the_sheet(priced: Iterable[Priced]) -> list[Source]:
    return [source for source in owned(priced) if source.at_hand and source.item.ability.counts != "never"]


@remembered
def _outermost(item: Priced) -> list[Source]:
    return list(_within(item, Source(item, None, EVERYWHERE, at_hand=True), None))


def _within(item: Priced, holder: Source, framework: tuple[Priced, FrameworkEffect] | None) -> Iterator[Source]:
    ability = item.ability
    is_slot = item.container is not None and item.container.holds == "members"
    source = Source(
        item,
        slot_in(*framework, item) if framework and is_slot else holder.slot,
        frozenset(ability.locations) or holder.locations,
        holder.at_hand and ability.carried and not ability.packed,
    )
    yield source
    if effect := item.entry.effect(FrameworkEffect):
        framework = item, effect
    for member in item.members:
        yield from _within(member, source, framework)
