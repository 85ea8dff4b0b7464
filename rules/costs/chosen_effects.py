"""The effects that the catalogue declares for an ability as it was bought: its own, its adders' and its modifiers'."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from rules import catalogue
from rules.build import Choice, bought
from rules.catalogue import Entry
from rules.catalogue.effects import Effect
from rules.catalogue.model import kinds_of
from rules.core.frozen import dataclass

E = TypeVar("E")


@dataclass(frozen=True, slots=True)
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
    option = catalogue.option_of(entry, choice)
    return (option and option.effect(kind)) or entry.effect(kind)


class Effects:
    def __init__(self, entry: Entry, choice: Choice, modifiers: Iterable[tuple[Entry, Choice]] = ()) -> None:
        self._by_kind: dict[type, list[Declared[Any]]] = {}
        self._add_with_adders(entry, choice)
        for kind, modifier in modifiers:
            self._add_with_adders(kind, modifier)

    def _add(self, entry: Entry, choice: Choice) -> None:
        for effect in chosen_effects(entry, choice):
            for kind in kinds_of(effect):
                self._by_kind.setdefault(kind, []).append(Declared(effect, choice))

    def _add_with_adders(self, entry: Entry, choice: Choice) -> None:
        self._add(entry, choice)
        for adder in bought(choice.adders):
            self._add(catalogue.adder_entry(catalogue.adders_of(entry, choice), adder.key), adder)

    def declared(self, kind: type[E]) -> list[Declared[E]]:
        return self._by_kind.get(kind, [])

    def all(self, kind: type[E]) -> list[E]:
        return [each.effect for each in self._by_kind[kind]] if kind in self._by_kind else []

    def has_any(self, kinds: Iterable[type]) -> bool:
        return not self._by_kind.keys().isdisjoint(kinds)

    def first(self, kind: type[E]) -> E | None:
        return self._by_kind[kind][0].effect if kind in self._by_kind else None
