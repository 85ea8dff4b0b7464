"""Preparing an encounter, trying it, starting it and giving its rewards."""

from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.campaigns import Once
from builder.forms.fields import Note, OptionalText, Pressed, Strings, Text, Whole
from builder.forms.shortlists import Shortlist
from builder.models import Campaign, Character
from builder.queries.access import names_alone
from builder.queries.bestiary import bestiary
from builder.queries.campaigns import party_characters
from builder.queries.npcs import latest_npcs
from rules.library import Item
from rules.play.fight import MAX_COMBATANTS


class NameForm(forms.Form):
    name = Text(label="Name of a new encounter", max_length=100, widget=forms.TextInput({"autocomplete": "off"}))


class DetailsForm(forms.Form):
    name = Text(max_length=100)
    notes = Note()
    experience = Whole("Experience for each hero", required=False)
    version = forms.IntegerField(min_value=0, widget=forms.HiddenInput)

    notes.widget = forms.Textarea({"rows": 7})
    notes.help_text = "Only GMs see these."

    def clean_experience(self) -> int:
        return self.cleaned_data["experience"] or 0


class AddNpcForm(Once):
    npc = forms.ChoiceField(
        label="NPC or creature",
        error_messages={"required": "Choose whom to add.", "invalid_choice": "That one is gone. Choose again."},
    )
    count = forms.IntegerField(label="How many", min_value=1, max_value=MAX_COMBATANTS, initial=1)
    ally = forms.BooleanField(label="On the heroes’ team", required=False)

    def __init__(self, campaign: Campaign, data: QueryDict | None = None, asked: QueryDict | None = None) -> None:
        super().__init__(data)
        self.fields["npc"].widget = Shortlist("NPCs and creatures", asked)
        npcs = {f"npc:{each.pk}": each for each in names_alone(latest_npcs(campaign))}
        creatures = {f"creature:{each.id}": each for each in reversed(list(bestiary(campaign).values()))}
        self.offered: dict[str, Character | Item] = {**npcs, **creatures}
        groups = {
            "Your NPCs": [(key, str(each)) for key, each in npcs.items()],
            "Bestiary": [(key, each.name) for key, each in creatures.items()],
        }
        self.fields["npc"].choices = [("", "Choose…"), *(each for each in groups.items() if each[1])]  # type: ignore[attr-defined]

    def chosen(self) -> Character | Item:
        return self.offered[self.cleaned_data["npc"]]


class CountForm(forms.Form):
    row = forms.IntegerField()
    count = Whole("Count")
    shown = forms.IntegerField()


class AttendanceForm(forms.Form):
    who = forms.IntegerField()
    present = Pressed()


class StartFightForm(Once):
    joining = Pressed()


class TryForm(forms.Form):
    seed = Whole("Seed", required=False, initial=1)
    so_far = OptionalText(widget=forms.HiddenInput)


class RewardsForm(forms.Form):
    heroes = forms.ModelMultipleChoiceField(
        Character.objects.none(),
        label="To",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "One of those has left the campaign. Choose again."},
    )
    experience = Whole("Experience for each", required=False)
    reason = Text(max_length=300, help_text="The players see this.")
    stash = forms.BooleanField(
        label="Put all the treasure in the Stash",
        required=False,
        help_text="Otherwise several heroes split the coins, and the items go to the Stash.",
    )

    def __init__(self, campaign: Campaign, data: QueryDict | None = None, **initial: Any) -> None:
        super().__init__(data, initial=initial)
        self.fields["heroes"].queryset = party_characters(campaign)  # type: ignore[attr-defined]

    def clean_experience(self) -> int:
        return self.cleaned_data["experience"] or 0

    def clean(self) -> None:
        if self.cleaned_data.get("experience") and "heroes" in self.cleaned_data and not self.cleaned_data["heroes"]:
            self.add_error("heroes", "Choose who gets the experience.")


class PrintForm(forms.Form):
    npc = Strings()
