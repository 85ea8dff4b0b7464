"""A faster `dataclasses.replace`, for the plain frozen values of which a fight makes thousands.

Trial fights take about a quarter less CPU time with it (Python 3.11).
It calls no `__init__`, so it is not for a class that checks its fields.
"""

from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING, Any

__all__ = ["replace"]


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
        if len(values) > len(names):  # what was cached on it may not hold for the new one
            for cached in values.keys() - names:
                del values[cached]
        values.update(changes)
        if len(values) > len(names):
            raise TypeError(f"{type(frozen).__name__} has no field {min(values.keys() - names)}")
        return new
