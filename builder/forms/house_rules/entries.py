"""What the forms of all house entries share, and those that make a Skill and remove an entry."""

from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.fields import Exact, OptionalText, Text
from builder.forms.house_rules.base import HouseRuleForm
from rules.campaign import PRIMARIES, CampaignRules
from rules.campaign.house_changes import check_name, house_entry, with_house_entry, with_retired
from rules.campaign.house_entries import HouseEntry, HouseSkill, new_house_key
from rules.core.fields import RefusedError
from rules.wording.house_rules import SKILL_GROUP_NAMES

MAX_NAME = 60


class KeyedForm(HouseRuleForm):
    # A new entry has its key from the moment that its page opens, so a form that is sent twice makes one.
    key = Text(max_length=100, widget=forms.HiddenInput)

    def subject(self, rules: CampaignRules) -> HouseEntry | None:
        return house_entry(rules, self["key"].value() or "")


class RetireForm(KeyedForm):
    """Removes an entry, or brings it back."""

    retired = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def applied_to(self, rules: CampaignRules) -> CampaignRules:
        return with_retired(rules, self.cleaned_data["key"], retired=self.cleaned_data["retired"])


class EntryForm(KeyedForm):
    name = Text(label="Name", max_length=MAX_NAME)
    summary = OptionalText(label="What it does, for your players", max_length=500)

    def __init__(self, data: QueryDict | None, rules: CampaignRules, entry: Any) -> None:
        super().__init__(data, initial=self.initial_of(entry) if entry else {"key": new_house_key()})
        self.rules = rules

    def initial_of(self, entry: Any) -> dict[str, Any]:
        return dict(vars(entry))

    def entry(self, old: HouseEntry | None, **shared: Any) -> HouseEntry:
        """`shared` are the fields that every kind of entry has."""
        raise NotImplementedError

    def clean_name(self) -> str:
        name, old = " ".join(self.cleaned_data["name"].split()), self.subject(self.rules)
        if old is None or old.name != name:
            try:
                check_name(name, self.rules, self["key"].value() or "")
            except RefusedError as cause:
                raise forms.ValidationError(str(cause)) from None
        return name

    def applied_to(self, rules: CampaignRules) -> CampaignRules:
        old, shared = self.subject(rules), {name: self.cleaned_data[name] for name in ("key", "name", "summary")}
        return with_house_entry(rules, self.entry(old, hdc=old.hdc if old else "", **shared))


class SkillForm(EntryForm):
    characteristic = forms.ChoiceField(label="Rolls on", required=False, initial="int")
    roll = forms.IntegerField(label="The fixed roll", min_value=3, max_value=18, required=False, initial=11)
    base = Exact(label="Cost", max_length=20, initial=3, help_text="Most Skills cost 3.")
    per_level = Exact(label="Cost of each +1", max_length=20, initial=2, help_text="Most cost 2.")
    group = forms.ChoiceField(
        label="Counts as",
        required=False,
        choices=[("", "an ordinary Skill"), *SKILL_GROUP_NAMES.items()],
        help_text="For Skill Enhancers, such as Scholar.",
    )

    def __init__(self, data: QueryDict | None, rules: CampaignRules, entry: HouseSkill | None) -> None:
        super().__init__(data, rules, entry)
        names = {key: key.upper() for key in PRIMARIES} | {each.key: each.name for each in rules.extra_characteristics}
        fields: dict[str, Any] = self.fields
        fields["characteristic"].choices = [*names.items(), ("", "A fixed roll")]
        if entry and entry.characteristic not in names:
            self.initial["characteristic"] = ""  # the GM has dropped the Characteristic

    def clean_roll(self) -> int:
        roll: int | None = self.cleaned_data["roll"]
        if roll is None and not self["characteristic"].value():
            raise forms.ValidationError("Give the roll, such as 11 for 11-.")
        return roll or HouseSkill.roll

    def entry(self, old: HouseEntry | None, **shared: Any) -> HouseSkill:
        own = {name: self.cleaned_data[name] for name in ("characteristic", "roll", "base", "per_level", "group")}
        return HouseSkill(**shared, **own)
