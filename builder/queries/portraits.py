"""Portraits are read apart from their characters, since they are large."""

from collections.abc import Iterable

from builder.models import Character, Portrait


def portrait_of(character: Character) -> bytes:
    return bytes(Portrait.objects.filter(character=character).values_list("jpeg", flat=True).first() or b"")


def portraits_of(characters: Iterable[Character]) -> dict[int, bytes]:
    return {each.pk: bytes(each.jpeg) for each in Portrait.objects.filter(character__in=list(characters))}


def has_portrait(character: Character) -> bool:
    return Portrait.objects.filter(character=character).exists()
