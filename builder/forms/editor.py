"""What the editor's fields and buttons post. Whether it fits the character is decided later, under the lock."""

from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.fields import Clipped, OptionalText, Pressed, Strings
from rules.build import SECTIONS
from rules.catalogue import Catalogue
from rules.catalogue.search import sections_for
from rules.core.fields import MAX_LINE


class TokenForm(forms.Form):
    """A change that is sent twice with one token is made once."""

    token = Clipped(40)


class FieldForm(forms.Form):
    """A new value for one field."""

    ability = Clipped(MAX_LINE)
    field = Clipped(MAX_LINE)
    value = OptionalText(strip=False)
    was = OptionalText(strip=False)
    visit = Clipped(MAX_LINE)
    put_back = Pressed()

    def clean_was(self) -> str | None:
        """What the field held when the user began to change it. None saves over whatever it holds now."""
        return self.data.get("was")

    def clean_visit(self) -> str:
        """Identifies one stay of the focus in one field, whose saves are one step for Undo. Empty for a button."""
        given = self.cleaned_data
        return f"{given['ability']} {given['field']} {given['visit']}" if given["visit"] else ""


class AddAbilityForm(forms.Form):
    key = OptionalText()
    section = OptionalText()
    option = OptionalText()
    heading = Clipped(100, strip=False)
    words = Clipped(MAX_LINE)
    into = OptionalText()

    def __init__(self, catalogue: Catalogue, data: QueryDict) -> None:
        super().__init__(data)
        self._catalogue = catalogue

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        entry = self._catalogue.abilities.get(given["key"])
        if entry is None or given["section"] not in SECTIONS or given["section"] not in sections_for(entry):
            raise forms.ValidationError("That cannot be bought in this section.")
        if entry.retired:
            raise forms.ValidationError(f"The GM has removed {entry.name} from this campaign.")
        return given | {"entry": entry}


class AddModifierForm(forms.Form):
    """Either `text`, a write-up of modifiers, or the `key` of one."""

    ability = OptionalText()
    text = Clipped(MAX_LINE, strip=False)
    key = OptionalText()
    option = OptionalText()
    words = Clipped(MAX_LINE)


class ArrangeForm(forms.Form):
    ability = OptionalText()
    how = OptionalText()
    members = OptionalText()  # how many the page showed inside it


class UndoForm(forms.Form):
    entry = OptionalText()


class DismissalForm(forms.Form):
    """The version of an item that the page offered as an update."""

    pick = OptionalText()
    version = forms.SlugField(max_length=100, required=False)


class SuggestionForm(forms.Form):
    key = OptionalText()
    cost = forms.IntegerField(required=False)  # as the page showed it


class PickForm(forms.Form):
    """A library item, or the character's pick of one."""

    item = OptionalText()
    pick = OptionalText()
    version = OptionalText()  # of the item, as the page showed it
    had = OptionalText()  # how many times it was taken, as the page showed it


class PickChoiceForm(forms.Form):
    pick = OptionalText()
    key = OptionalText(strip=False)
    on = forms.BooleanField(required=False)


class SurpriseForm(forms.Form):
    only = OptionalText()  # the step to fill in; empty for all


class KeepingForm(forms.Form):
    ability = OptionalText()
    keeping = OptionalText()


class QuantityForm(forms.Form):
    ability = OptionalText()
    by = OptionalText()

    def clean_by(self) -> int:
        return 1 if self.cleaned_data["by"] == "1" else -1


class PaymentForm(forms.Form):
    field = OptionalText()  # start, earn or spend
    value = OptionalText()


class WriteUpsForm(forms.Form):
    """The text is left as it was pasted, since indents and page breaks mean something to its reader."""

    text = OptionalText()
    equipment = Pressed()

    def clean_text(self) -> str:
        return str(self.data.get("text", ""))


class PasteForm(WriteUpsForm):
    shown = OptionalText()  # the marks of all the checkboxes on the page
    take = Strings()  # and of those that are ticked
    add = Pressed()
    edit = OptionalText()  # the mark of the write-up to open; empty for none

    def clean_edit(self) -> str | None:
        """None unless an Edit button was pressed."""
        return self.data.get("edit")


class SearchBoxForm(WriteUpsForm):
    section = OptionalText()
    into = OptionalText()


class CloseWorkbenchForm(forms.Form):
    discard = Pressed()


class MendForm(forms.Form):
    finding = OptionalText()
    mend = OptionalText()


class RemoveCompanionForm(forms.Form):
    companion = Clipped(MAX_LINE)
