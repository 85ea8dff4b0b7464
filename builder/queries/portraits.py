"""Portraits are read apart from their characters, since they are large."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q

from builder.models import Character, Portrait, User
from builder.queries.access import campaigns_of


def portrait_of(character: Character) -> bytes:
    return bytes(Portrait.objects.filter(character=character).values_list("jpeg", flat=True).first() or b"")


def portraits_of(characters: Iterable[Character]) -> dict[int, bytes]:
    return {each.pk: bytes(each.jpeg) for each in Portrait.objects.filter(character__in=list(characters))}


def has_portrait(character: Character) -> bool:
    return Portrait.objects.filter(character=character).exists()


def portrayed_around(user: User) -> set[int]:
    """The pks of those with a portrait, among the user's characters and those of the user's campaigns."""
    near = Q(character__owner=user) | Q(character__campaign__in=campaigns_of(user))
    return set(Portrait.objects.filter(near).values_list("pk", flat=True))


def companion_portraits(keepers: Iterable[Character]) -> dict[int, dict[str, bytes]]:
    """By the keeper's pk, and then by the companion's id. Those of removed companions too, for old revisions."""
    found = Portrait.objects.filter(character__companion__keeper__in=list(keepers))
    portraits: dict[int, dict[str, bytes]] = defaultdict(dict)
    for keeper, ref, jpeg in found.values_list("character__companion__keeper", "character__companion__ref", "jpeg"):
        portraits[keeper][ref] = bytes(jpeg)
    return portraits
