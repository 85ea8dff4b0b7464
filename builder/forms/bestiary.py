"""The GM's forms for the Bestiary."""

from typing import Any

from django import forms

from builder.forms.fields import Clipped, OptionalText, Strings, Uploads
from rules.core.fields import MAX_PASTE
from rules.library.items import Access

ACCESS_NAMES: dict[Access, str] = {
    "hidden": "Hidden from the players",
    "seen": "Players may read it",
    "companion": "Players may take it as a companion",
}


class AccessForm(forms.Form):
    creature = Strings()
    access = forms.ChoiceField(label="What players may do", choices=list(ACCESS_NAMES.items()))


class ReplaceForm(forms.Form):
    over_own = forms.BooleanField(
        label="Replace creatures of the same name", required=False, help_text="Otherwise both are kept."
    )


class AddCreaturesForm(ReplaceForm):
    text = OptionalText(
        label="A stat block",
        max_length=MAX_PASTE,
        strip=False,
        widget=forms.Textarea({"rows": 7}),
        help_text="As copied from a book, a forum or HERO Designer.",
    )
    uploads = Uploads(label="Or files", required=False, help_text="HERO Designer (.hdc), Narosia (.json) or text.")
    field_order = ["text", "uploads"]

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["over_own"].help_text += " An unchanged unofficial one of the same name is always replaced."

    def clean(self) -> None:
        if not self.errors and not self.cleaned_data["text"].strip() and not self.cleaned_data["uploads"]:
            raise forms.ValidationError("Paste a stat block, or choose a file.")


class NewCreatureForm(forms.Form):
    name = Clipped(200)

    def clean(self) -> None:
        if not self.cleaned_data["name"]:
            raise forms.ValidationError("Give the creature a name.")
