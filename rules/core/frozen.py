"""Less time and less memory for plain frozen dataclasses, where there are thousands.

This `replace` is several times faster than the standard one, and saves trial fights a quarter of their CPU time
(Python 3.11). It calls no `__init__`, so it is not for a class that checks its fields.
"""

from dataclasses import MISSING, fields
from functools import cache
from typing import TYPE_CHECKING, Any

__all__ = ["replace", "shrink"]


@cache
def _names(kind: type) -> frozenset[str]:
    if hasattr(kind, "__post_init__"):
        raise TypeError(f"{kind.__name__} checks its fields")
    return frozenset(each.name for each in fields(kind))


if TYPE_CHECKING:  # mypy checks the changes only under this name
    from dataclasses import replace
else:

    def replace(frozen: Any, /, **changes: Any) -> Any:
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
