from collections.abc import Iterable
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict


class Data(BaseModel):
    """Anything read from the catalogue's files."""

    model_config = ConfigDict(frozen=True, extra="forbid")


@cache
def _own_classes(classes: tuple[type, ...]) -> tuple[type, ...]:
    return tuple(each for each in classes if each not in Data.__mro__)


def kinds_of(effect: object) -> tuple[type, ...]:
    """The classes by which it is asked for. Looking one up is many times faster than pydantic's `isinstance`."""
    return _own_classes(type(effect).__mro__)


def by_kind(effects: Iterable[object]) -> dict[type, Any]:
    """The first of each kind."""
    found: dict[type, Any] = {}
    for effect in effects:
        for kind in kinds_of(effect):
            found.setdefault(kind, effect)
    return found
