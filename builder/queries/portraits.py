"""Portraits are read apart from their characters, since they are large."""

from collections import defaultdict
from collections.abc import Iterable

from builder.models import Character, Portrait


def portrait_of(character: Character) -> bytes:
    return bytes(Portrait.objects.filter(character=character).values_list("jpeg", flat=True).first() or b"")


def portraits_of(characters: Iterable[Character]) -> dict[int, bytes]:
    return {each.pk: bytes(each.jpeg) for each in Portrait.objects.filter(character__in=list(characters))}


def has_portrait(character: Character) -> bool:
    return Portrait.objects.filter(character=character).exists()


def companion_portraits(keepers: Iterable[Character]) -> dict[int, dict[str, bytes]]:
    """By the keeper's pk, and then by the companion's id. Those of removed companions too, for old revisions."""
    found = Portrait.objects.filter(character__companion__keeper__in=list(keepers))
    portraits: dict[int, dict[str, bytes]] = defaultdict(dict)
    for keeper, ref, jpeg in found.values_list("character__companion__keeper", "character__companion__ref", "jpeg"):
        portraits[keeper][ref] = bytes(jpeg)
    return portraits
