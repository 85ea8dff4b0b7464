"""An edit changes one ability, and the rest are the same frozen objects as before. What follows from one is kept on it.

Nothing can go stale: a changed ability is a new object, and any other input is compared on every call.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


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
