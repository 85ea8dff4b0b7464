from dataclasses import replace

from builder.models import Character, User
from builder.operations.editing import Edit, edit
from builder.storage.rows import Draft
from rules.library.pictures.table import known, pictures


def _name(key: str) -> str:
    return pictures()[key].name if known(key) else ""


def set_emblem(character: Character, user: User, key: str) -> None:
    """An empty key goes back to the one that suits it."""

    def change(draft: Draft) -> Edit:
        profile = draft.build.profile
        return Edit(
            draft.with_changes(profile=replace(profile, emblem=key)), "Emblem", _name(profile.emblem), _name(key)
        )

    edit(character, user, change)
