"""An edit changes one ability, and the rest are the same frozen objects as before. What follows from one is kept on it.

Nothing can go stale: a changed ability is a new object, and any other input is compared on every call.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")


def remembered(function: F) -> F:
    """For a pure function of a frozen dataclass and further positional arguments. It keeps the last answer only."""
    name = f"_{function.__module__}.{function.__qualname__}"

    @wraps(function)
    def recall(frozen: Any, *others: Any) -> Any:
        kept = frozen.__dict__.get(name)
        if kept is None or kept[0] != others:
            kept = frozen.__dict__[name] = (others, function(frozen, *others))
        return kept[1]

    return cast(F, recall)


class WhenRead(Generic[T]):
    """A dataclass's field that can be given a function in place of its value, to be called if the field is read.

    For what most pages do not show. `replace` and `==` read every field.
    """

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, frozen: object, value: T | Callable[[], T]) -> None:
        frozen.__dict__[self._name] = value

    def __get__(self, frozen: object, owner: type | None = None) -> T:
        if frozen is None:
            raise AttributeError(self._name)  # tells `dataclass` that the field has no default
        value = frozen.__dict__[self._name]
        if callable(value):
            value = frozen.__dict__[self._name] = value()
        return cast(T, value)
