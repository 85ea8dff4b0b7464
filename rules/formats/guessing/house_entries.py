"""Finds one campaign's house rule among another's: by its key or, as a guess, by its name."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from rules.catalogue.search import folded


class _Named(Protocol):
    @property
    def key(self) -> str: ...

    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=_Named)


def counterpart(key: str, name: str, candidates: Iterable[N]) -> N | None:
    """One that the GM has removed is never guessed."""
    candidates = tuple(candidates)
    if same := next((each for each in candidates if each.key == key), None):
        return same
    if not folded(name):
        return None
    offered = (each for each in candidates if not getattr(each, "retired", False))
    return next((each for each in offered if folded(each.name) == folded(name)), None)
