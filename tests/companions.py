"""Giving a character companions as its player does."""

from django.urls import resolve, reverse
from django.utils import timezone

from builder.models import Character
from builder.queries import drafts
from rules.build.edits import new_id
from tests.cast import Editor, text_of


def try_sheet(editor, ability, start="character", **values):
    address = reverse("new-companion", args=[editor.character.pk], query={"ability": ability})
    return editor.client.post(address, {"ref": new_id(), "start": start} | values)


def build_sheet(editor, ability, name="", start="character", **values):
    """Returns the editor of the new companion."""
    response = try_sheet(editor, ability, start, name=name, **values)
    assert response.status_code == 302, text_of(response)
    return Editor(editor.client, Character.objects.get(pk=resolve(response.url).kwargs["pk"]))


def follower(editor, name="Owl", points=50):
    """Returns the id of the Perk, and the editor of its sheet."""
    perk = editor.add("follower", "perks")
    editor.set(perk, "amount.points", points)
    return perk, build_sheet(editor, perk, name)


def remove_at_next_read(companion, monkeypatch):
    """Another window removes it after a request has passed its access check, and before that reads the sheet."""
    load_builds = drafts.load_builds

    def overtaken(characters):
        monkeypatch.setattr(drafts, "load_builds", load_builds)
        Character.objects.filter(pk=companion.character.pk).update(deleted_at=timezone.now())
        return load_builds(characters)

    monkeypatch.setattr(drafts, "load_builds", overtaken)
