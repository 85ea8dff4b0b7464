"""Faster and smaller frozen dataclasses, for the plain values of which a Sheet or a fight makes thousands."""

import dataclasses
from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

__all__ = ["dataclass", "replace", "shrink"]


@cache
def _names(kind: type) -> frozenset[str]:
    if hasattr(kind, "__post_init__"):
        raise TypeError(f"{kind.__name__} checks its fields")
    return frozenset(each.name for each in fields(kind))


if TYPE_CHECKING:  # mypy checks their use only under these names
    from dataclasses import dataclass, replace
else:

    def dataclass(*, frozen: Literal[True], **options: bool) -> Callable[[type], type]:
        """Frozen by mypy alone, since the standard check makes an instance three times as slow to make."""
        return dataclasses.dataclass(unsafe_hash=True, **options)

    def replace(frozen: Any, /, **changes: Any) -> Any:
        """It calls no `__init__`, and saves trial fights a quarter of their CPU time (Python 3.11)."""
        names = _names(type(frozen))
        new = object.__new__(type(frozen))
        values = new.__dict__
        values.update(frozen.__dict__)
        if not names.issuperset(values):  # what was cached on it may not hold for the new one
            for cached in values.keys() - names:
                del values[cached]
        if not names.issuperset(changes):
            raise TypeError(f"{type(frozen).__name__} has no field {min(changes.keys() - names)}")
        values.update(changes)
        return new


def shrink(frozen: object) -> None:
    """Drops the fields that are at their defaults, for which its class then answers."""
    defaults = type(frozen)
    own = {name: value for name, value in vars(frozen).items() if value is not getattr(defaults, name, MISSING)}
    object.__setattr__(frozen, "__dict__", own)
