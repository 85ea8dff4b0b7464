"""Starting a campaign, awarding experience, and granting abilities."""

import secrets
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from builder.forms.fields import OptionalText, Text, Upload, Whole, clean_budget
from builder.models import Character, User
from builder.queries.access import live_characters
from rules.campaign import CampaignRules
from rules.campaign.presets import NAROSIA, PRESETS, with_changes
from rules.core.fields import MAX_LEVELS, RefusedError
from rules.library import Item
from rules.library.quick_start.steps import faults_in
from rules.library.set_up import SetUp, read_set_up

PRESET_CHOICES = [
    (key, f"{preset.name} ({preset.rules.total_points}/{preset.rules.matching_complications})")
    for key, preset in PRESETS.items()
]
_AS_THE_PRESET = {"placeholder": "As the preset"}
_FIRST_YEAR = 1981  # of the HERO System; a campaign can be far older than its place on this site
_FURTHEST_AHEAD_OF_UTC = timedelta(hours=14)


def budget_in(form: forms.Form) -> dict[str, Any]:
    """Those of Total Points and Matching Complications that were filled in."""
    given = form.cleaned_data
    return {name: given[name] for name in ("total_points", "matching_complications") if given[name] is not None}


def _set_up_in(_filename: str, data: bytes) -> SetUp:
    set_up = read_set_up(data)
    steps = set_up.rules.quick_start_steps
    # A GM can lower the Total Points below what the steps take, so a file may say so too.
    for _, fault in faults_in(steps, sum(step.points for step in steps)):
        raise RefusedError(f"its steps for Quick Start are wrong. {fault}")
    return set_up


class NewCampaignForm(forms.Form):
    name = Text(max_length=100, widget=forms.TextInput(attrs={"autofocus": True, "autocomplete": "off"}))
    preset = forms.ChoiceField(
        label="Start from",
        choices=PRESET_CHOICES,
        required=False,
        help_text=f"{NAROSIA.name}: {NAROSIA.summary} You can change every rule later.",
    )
    set_up = Upload(
        _set_up_in,
        label="Or from a set-up file",
        required=False,
        help_text="Another campaign’s rules and library, exported from its House rules page.",
    )
    total_points = Whole("Total Points", required=False, widget=forms.NumberInput(_AS_THE_PRESET))
    matching_complications = Whole("Matching Complications", required=False, widget=forms.NumberInput(_AS_THE_PRESET))

    def clean(self) -> None:
        if not self.errors:
            rules = self.rules()
            clean_budget(self, rules.total_points, rules.matching_complications)
        # A browser forgets the file, so sending the mended form would start from the preset.
        if self.errors and self.cleaned_data.get("set_up"):
            self.add_error("set_up", "Choose the file again.")

    def rules(self) -> CampaignRules:
        start = self.cleaned_data["set_up"] or PRESETS.get(self.cleaned_data["preset"], NAROSIA)
        return with_changes(start.rules, **budget_in(self))

    def library(self) -> list[Item] | None:
        set_up = self.cleaned_data["set_up"]
        return set_up.items if set_up else None


class Once(forms.Form):
    """A form that is sent twice with one token takes effect once."""

    token = Text(max_length=40, required=False, widget=forms.HiddenInput, initial=lambda: secrets.token_hex(12))


class AwardForm(Once):
    points = Whole("Experience", -MAX_LEVELS, help_text="Less than 0 corrects an award.")
    reason = Text(max_length=300, widget=forms.TextInput(attrs={"autocomplete": "off"}))
    day = forms.DateField(
        label="Date", required=False, initial=timezone.localdate, widget=forms.DateInput({"type": "date"})
    )

    def clean_points(self) -> int:
        if not self.cleaned_data["points"]:
            raise forms.ValidationError("Give more than 0, or less to correct an award.")
        return int(self.cleaned_data["points"])

    def clean_day(self) -> date | None:
        """The GM's today can be the server's tomorrow."""
        day: date | None = self.cleaned_data["day"]
        if day and day.year < _FIRST_YEAR:
            raise forms.ValidationError(f"That is before {_FIRST_YEAR}. Check the year.")
        if day and day > (timezone.now() + _FURTHEST_AHEAD_OF_UTC).date():
            raise forms.ValidationError("That day is yet to come. Give today or an earlier day.")
        return day


class PartyAwardForm(AwardForm):
    characters = forms.TypedMultipleChoiceField(
        label="To",
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": "Choose at least one character.",
            "invalid_choice": "One of those has left the campaign. Choose again.",
        },
    )

    def __init__(self, party: Sequence[Character], data: QueryDict | None = None) -> None:
        super().__init__(data, initial={"characters": [character.pk for character in party]})
        self.party = party
        self.fields["characters"].choices = [(each.pk, str(each)) for each in party]  # type: ignore[attr-defined]

    def chosen(self) -> list[Character]:
        return [character for character in self.party if character.pk in self.cleaned_data["characters"]]


class GrantForm(Once):
    text = Text(label="Write-up")
    equipment = forms.BooleanField(label="This is equipment", required=False)
    reason = Text(label="Why it is granted", max_length=300, widget=forms.TextInput(attrs={"autocomplete": "off"}))


# Says which page the button was on. A class body cannot name a field `from`.
AnswerRequestForm = type("AnswerRequestForm", (forms.Form,), {"from": OptionalText()})


class RoleForm(forms.Form):
    role = OptionalText()


class BringInForm(forms.Form):
    character = forms.ModelChoiceField(Character.objects.none())

    def __init__(self, user: User, data: QueryDict) -> None:
        super().__init__(data)
        self.fields["character"].queryset = live_characters().filter(owner=user)  # type: ignore[attr-defined]
