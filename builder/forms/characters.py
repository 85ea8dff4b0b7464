from dataclasses import replace
from typing import Any

from django import forms

from builder.forms.campaigns import budget_in
from builder.forms.fields import Pressed, Text, Uploads, Whole, clean_budget
from builder.models import Campaign, Character, User
from builder.queries.access import campaigns_of, campaigns_run_by
from rules.campaign import CampaignRules
from rules.core.fields import MAX_UPLOAD

_MATCHING_HELP = "Part of the total: each point not taken lowers it by one."


class CampaignChoiceForm(forms.Form):
    campaign = forms.ModelChoiceField(Campaign.objects.none(), required=False, empty_label="None: on my own")

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["campaign"].queryset = campaigns_of(user)  # type: ignore[attr-defined]


class QuickStartForm(CampaignChoiceForm):
    surprise = Pressed()


def _budget_field(label: str, usual: int, help_text: str = "") -> Whole:
    widget = forms.NumberInput({"placeholder": usual})
    return Whole(label, required=False, initial=usual, widget=widget, help_text=help_text)


class NewCharacterForm(CampaignChoiceForm):
    name = Text(max_length=200, widget=forms.TextInput(attrs={"autofocus": True, "autocomplete": "off"}))
    # Neither is required: choosing a campaign hides them, and a browser will not send a form with a hidden gap.
    total_points = _budget_field("Total Points", CampaignRules.total_points)
    matching_complications = _budget_field(
        "Matching Complications",
        CampaignRules.matching_complications,
        _MATCHING_HELP,
    )

    def clean(self) -> None:
        if not self.errors:
            rules = self.rules()
            clean_budget(self, rules.total_points, rules.matching_complications)

    def rules(self) -> CampaignRules:
        if self.cleaned_data["campaign"]:  # which hides the budget
            return CampaignRules()
        return CampaignRules(**budget_in(self))


class NewThingForm(NewCharacterForm):
    """For a vehicle, a base or the like. In a campaign a hero pays for one, so only a GM's stands alone there."""

    matching_complications = _budget_field("Matching Complications", 0, _MATCHING_HELP)

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        self.fields["campaign"].queryset = campaigns_run_by(user)  # type: ignore[attr-defined]
        self.fields["campaign"].help_text = "In a campaign that you run, it goes among the NPCs."

    def rules(self) -> CampaignRules:
        if self.cleaned_data["campaign"]:
            return CampaignRules()
        return replace(CampaignRules(matching_complications=0), **budget_in(self))


class ImportForm(CampaignChoiceForm):
    uploads = Uploads(
        label="Files",
        help_text="HERO Designer (.hdc, or a ZIP of them), our own (.json) or write-ups (.txt); 10 MB each. "
        "Choose a hero and its companions together.",
    )
    npc = forms.BooleanField(label="These are NPCs, hidden from the players", required=False)
    field_order = ["uploads", "campaign"]

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        if not user.memberships.filter(is_gm=True).exists():
            del self.fields["npc"]

    def kind(self) -> str:
        return Character.Kind.NPC if self.cleaned_data.get("npc") else Character.Kind.PLAYER


class PortraitForm(forms.Form):
    portrait = forms.FileField(required=False, allow_empty_file=True)
    remove = Pressed()

    def clean(self) -> None:
        if self.errors or self.cleaned_data["remove"]:
            return
        if not (upload := self.cleaned_data["portrait"]):
            raise forms.ValidationError("no picture was chosen")
        if upload.size > MAX_UPLOAD:
            raise forms.ValidationError(f"the picture is larger than {MAX_UPLOAD // 2**20} MB")


class DeleteForGoodForm(forms.Form):
    """It names the deletion that the page showed, so that it does nothing once the character has been brought back."""

    deleted_at = forms.DateTimeField()


class SharingForm(forms.Form):
    shared = forms.BooleanField(required=False)


class GmEditorForm(forms.Form):
    gm = forms.IntegerField(required=False, min_value=1, max_value=2**31 - 1)  # their Membership; none stops it
