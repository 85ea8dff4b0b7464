"""Long work says how far it has got, and can be stopped between one item and the next."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


class SupersededError(Exception):
    """The result is no longer wanted."""


@dataclass
class Progress:
    """Another thread may read `text`, and set `superseded`."""

    text: str = ""
    superseded: bool = False


_current = ContextVar[Progress | None]("progress", default=None)


@contextmanager
def reporting_to(progress: Progress) -> Iterator[None]:
    token = _current.set(progress)
    try:
        yield
    finally:
        _current.reset(token)


def with_progress(items: Sequence[T], doing: str) -> Iterator[T]:
    """The items, reported as in `Reading file 3 of 8`. Of counts within counts, the outermost with several is shown."""
    progress = _current.get() or Progress()
    shown = len(items) > 1 and not progress.text
    try:
        for number, item in enumerate(items, 1):
            if progress.superseded:
                raise SupersededError
            if shown:
                progress.text = f"{doing} {number:,} of {len(items):,}"
            yield item
    finally:
        if shown:
            progress.text = ""
