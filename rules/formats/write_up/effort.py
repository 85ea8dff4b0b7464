"""Counts the work of reading one paste, so that no text can keep a request waiting for long."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from rules.core.fields import RefusedError

# Each step is weighted in about the microseconds that it takes. The allowance grows as the text is read, so a long
# paste of write-ups gets through, while text that is far dearer for its length is stopped near its start.
_AT_FIRST = 1_000_000
_MOST = 7_000_000


@dataclass
class _Effort:
    spent: int = 0
    allowed: int = _AT_FIRST
    kept: dict[Any, Any] = field(default_factory=dict)


_current: ContextVar[_Effort] = ContextVar("effort")


@contextmanager
def counted() -> Iterator[None]:
    token = _current.set(_Effort())
    try:
        yield
    finally:
        _current.reset(token)


def allow(steps: int) -> None:
    effort = _current.get()
    effort.allowed = min(_MOST, effort.allowed + steps)


def spend(steps: int) -> None:
    effort = _current.get()
    effort.spent += steps
    if effort.spent > effort.allowed:
        raise RefusedError("it is too much to read at once: paste it in smaller parts, and leave out any prose")


def kept() -> dict[Any, Any]:
    """Work that need not be done twice. It lasts for one paste, so that a text is refused always or never."""
    return _current.get().kept
