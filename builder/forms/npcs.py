"""The GM's forms for making and filing NPCs."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.fields import Clipped, Parsed, Pressed
from rules.build.tags import read_group, read_tags
from rules.core.fields import MAX_LINE
from rules.library import Item, Library
from rules.library.quick_start.npcs import STRENGTH_NAMES, roles

_ONE_LINE = {"autocomplete": "off"}


class NewNpcForm(forms.Form):
    name = Clipped(200, label="Name of a new NPC", widget=forms.TextInput(_ONE_LINE))
    role = forms.ChoiceField(
        required=False, error_messages={"invalid_choice": "That role is no longer in the library."}
    )
    strength = forms.ChoiceField(required=False, choices=list(STRENGTH_NAMES.items()), initial="hero")
    surprise = Pressed()

    def __init__(self, library: Library, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="npc-%s")
        self.library = library
        offered = [(item.id, item.name) for item in roles(library)]
        self.fields["role"].choices = [("", "Any"), *offered]  # type: ignore[attr-defined]

    def clean_role(self) -> Item | None:
        return self.library.get(self.cleaned_data["role"])

    def clean(self) -> None:
        if not self.cleaned_data["name"] and not self.cleaned_data["surprise"]:
            raise forms.ValidationError("Give the NPC a name.")


def _line(read: Callable[[str], object], label: str, help_text: str = "", **attrs: str) -> Parsed:
    widget = forms.TextInput(_ONE_LINE | attrs)
    return Parsed(read, label=label, help_text=help_text, required=False, max_length=MAX_LINE, widget=widget)


class FilingForm(forms.Form):
    """What is left empty stays as each NPC has it."""

    group = _line(read_group, "Move them to the group", list="groups")
    ungroup = forms.BooleanField(label="Or take them out of their groups", required=False)
    add = _line(read_tags, "Add tags", "With commas between.")
    remove = _line(read_tags, "Remove tags")

    def clean(self) -> None:
        if self.cleaned_data.get("group") and self.cleaned_data["ungroup"]:
            raise forms.ValidationError("Name a group or take them out of theirs, but not both.")
        if not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError("Name a group or a tag.")

    def changes(self) -> dict[str, Any]:
        given = self.cleaned_data
        group = "" if given["ungroup"] else given["group"] or None
        return {"group": group, "add": given["add"], "remove": given["remove"]}
