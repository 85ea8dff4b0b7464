"""Counts the work of reading one paste, so that no text can keep a request waiting for long."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from rules.fields import RefusedError

_MOST = 2_500_000  # each step is weighted in about the microseconds that it takes


@dataclass
class _Effort:
    spent: int = 0
    kept: dict[Any, Any] = field(default_factory=dict)


_current: ContextVar[_Effort] = ContextVar("effort")


@contextmanager
def counted() -> Iterator[None]:
    token = _current.set(_Effort())
    try:
        yield
    finally:
        _current.reset(token)


def spend(steps: int) -> None:
    effort = _current.get()
    effort.spent += steps
    if effort.spent > _MOST:
        raise RefusedError("it is too much to read at once: paste it in smaller parts, and leave out any prose")


def kept() -> dict[Any, Any]:
    """Work that need not be done twice. It lasts for one paste, so that a text is refused always or never."""
    return _current.get().kept
