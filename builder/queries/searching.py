"""Finds characters, creatures and items by the words that someone types."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Filed(Generic[T]):
    thing: T
    name: str
    group: str
    tags: Sequence[str]
    description: str


def _plain(text: str) -> str:
    """Without case, accents or curled apostrophes, which nobody types into a search."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    if letters.isascii():
        return letters
    return "".join(each for each in letters if not unicodedata.combining(each))


def _has_words(filed: Filed[T], words: list[str]) -> bool:
    text = _plain(" ".join([filed.name, filed.group, *filed.tags, filed.description]))
    return all(word in text for word in words)


def _rank(name: str, words: list[str]) -> int:
    if name.split() == words:  # no further word could tell Orc from Orc Chief
        return 0
    return 1 if all(word in name for word in words) else 2


def matching(everything: Iterable[Filed[T]], query: str) -> list[Filed[T]]:
    """Those whose name is the words come first, then those whose name has them. The order is otherwise kept."""
    if not (words := _plain(query).split()):
        return list(everything)
    found = [each for each in everything if _has_words(each, words)]
    return sorted(found, key=lambda each: _rank(_plain(each.name), words))
