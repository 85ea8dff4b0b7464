"""The effects that the catalogue declares for an ability as it was bought: its own, its adders' and its modifiers'."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules import catalogue
from rules.build import Choice, bought
from rules.catalogue import Entry
from rules.catalogue.effects import Effect
from rules.costs.modifiers import Valued

E = TypeVar("E")


@dataclass(frozen=True)
class Declared(Generic[E]):
    effect: E
    choice: Choice  # the ability, adder or modifier that has it


def chosen_effects(entry: Entry, choice: Choice) -> tuple[Effect, ...]:
    """The entry's, each replaced by the chosen option's effect of the same type."""
    option = catalogue.option_of(entry, choice)
    if not option or not option.effects:
        return entry.effects
    return tuple({each.type: each for each in (*entry.effects, *option.effects)}.values())


def chosen_effect(entry: Entry, choice: Choice, kind: type[E]) -> E | None:
    for effect in chosen_effects(entry, choice):
        if isinstance(effect, kind):
            return effect
    return None


def _with_adders(entry: Entry, choice: Choice) -> Iterator[Declared[Effect]]:
    yield from (Declared(effect, choice) for effect in chosen_effects(entry, choice))
    for adder in bought(choice.adders):
        kind = catalogue.adder_entry(catalogue.adders_of(entry, choice), adder.key)
        yield from (Declared(effect, adder) for effect in chosen_effects(kind, adder))


class Effects:
    def __init__(self, entry: Entry, choice: Choice, modifiers: Iterable[Valued] = ()) -> None:
        self._declared = list(_with_adders(entry, choice))
        for valued in modifiers:
            self._declared += _with_adders(valued.entry, valued.modifier)

    def declared(self, kind: type[E]) -> list[Declared[E]]:
        return [Declared(each.effect, each.choice) for each in self._declared if isinstance(each.effect, kind)]

    def all(self, kind: type[E]) -> list[E]:
        return [each.effect for each in self._declared if isinstance(each.effect, kind)]

    def first(self, kind: type[E]) -> E | None:
        return next(iter(self.all(kind)), None)
