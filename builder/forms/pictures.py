"""Picking a picture."""

from django import forms

from rules.library.pictures.table import Picture, pictures


def picture_groups() -> dict[str, list[Picture]]:
    """By heading."""
    groups: dict[str, list[Picture]] = {}
    for picture in pictures().values():
        groups.setdefault(picture.group.capitalize(), []).append(picture)
    return groups


def _choices() -> list[tuple[str, object]]:
    groups = [(heading, [(each.key, each.name) for each in group]) for heading, group in picture_groups().items()]
    return [("", "Whatever suits it"), *groups]


class PictureField(forms.ChoiceField):
    def __init__(self) -> None:
        super().__init__(choices=_choices, required=False)


class EmblemForm(forms.Form):
    emblem = PictureField()
