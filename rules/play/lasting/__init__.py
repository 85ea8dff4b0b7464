"""Effects that last. To add a kind, subclass LastingEffect in a module here, and give it a field of `Lasting`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, get_args

from rules.core.fields import RefusedError
from rules.play.lasting.adjustments import Adjustment, Healed
from rules.play.lasting.effect import LastingEffect
from rules.play.lasting.entangle import Entangle
from rules.play.lasting.flash import Flash
from rules.play.lasting.holds import Disarmed, Grab
from rules.play.lasting.mental import MentalEffect
from rules.play.lasting.recurring import Exposure, Recurring
from rules.play.lasting.states import Awe, Jam, Prone, TypedCondition

MOST_EFFECTS = 200
Repeating = Recurring | Exposure | MentalEffect


@dataclass(frozen=True, kw_only=True)
class Lasting:
    """All that is on one character. Each kind has its own field, so that stored JSON needs no tag."""

    adjustments: tuple[Adjustment, ...] = ()
    healed: tuple[Healed, ...] = ()
    flashes: tuple[Flash, ...] = ()
    entangles: tuple[Entangle, ...] = ()
    mental: tuple[MentalEffect, ...] = ()
    recurring: tuple[Recurring, ...] = ()
    exposures: tuple[Exposure, ...] = ()
    prone: tuple[Prone, ...] = ()
    grabs: tuple[Grab, ...] = ()
    disarmed: tuple[Disarmed, ...] = ()
    awe: tuple[Awe, ...] = ()
    jams: tuple[Jam, ...] = ()
    typed: tuple[TypedCondition, ...] = ()
    ever: int = 0  # how many there have been, so that no id is used twice

    @cached_property
    def _all(self) -> tuple[LastingEffect, ...]:
        every = (each for name in _FIELDS.values() for each in getattr(self, name))
        return tuple(sorted(every, key=lambda each: each.id))

    def __iter__(self) -> Iterator[LastingEffect]:
        """The oldest first."""
        return iter(self._all)

    def __bool__(self) -> bool:
        return bool(self._all)

    @property
    def repeating(self) -> list[Repeating]:
        """Those that strike, or are rolled against, at times of their own."""
        return [*self.recurring, *self.exposures, *self.mental]

    def find(self, effect: int) -> LastingEffect:
        for each in self:
            if each.id == effect:
                return each
        raise RefusedError("That effect has already ended.")

    def added(self, effect: LastingEffect) -> "Lasting":
        if len(self._all) >= MOST_EFFECTS:
            raise RefusedError(f"A character can be under at most {MOST_EFFECTS} effects. End some first.")
        name = _FIELDS[type(effect)]
        longer: dict[str, Any] = {name: (*getattr(self, name), replace(effect, id=self.ever + 1))}
        return replace(self, ever=self.ever + 1, **longer)

    def mapped(self, change: Callable[[LastingEffect], LastingEffect | None]) -> "Lasting":
        """None ends an effect."""
        if not self:
            return self
        kept: dict[str, Any] = {
            name: tuple(filter(None, map(change, getattr(self, name)))) for name in _FIELDS.values()
        }
        return self if all(getattr(self, name) == each for name, each in kept.items()) else replace(self, **kept)

    def swapped(self, old: LastingEffect, new: LastingEffect | None) -> "Lasting":
        return self.mapped(lambda each: new if each.id == old.id else each)


_FIELDS: dict[type, str] = {get_args(each.type)[0]: each.name for each in fields(Lasting) if get_args(each.type)}
