"""The form of a campaign's rules. It changes only the fields that it shows."""

import hashlib
from dataclasses import replace
from fractions import Fraction
from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.catalogue_names import Names
from builder.forms.fields import Exact, OptionalText, Rows, Text, Whole, clean_budget
from builder.models import Campaign
from rules.campaign import CAP_NAMES, CampaignRules, Cap, ExtraCharacteristic
from rules.campaign.extra_characteristics import with_extras, with_label
from rules.campaign.presets import standard_maxima
from rules.core.fields import MAX_LINE, MAX_PROSE

_COLUMNS = ("name", "sheets_shared")
_NOT_RULES = (*_COLUMNS, "use_maxima", "based_on", "shown")
_NO_CAP = {"placeholder": "None"}


def _switch(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, help_text=help_text)


def stamp(*values: object) -> str:
    """Lets a form say which state of things its sender was looking at."""
    return hashlib.sha256(repr(values).encode()).hexdigest()[:32]


def rules_stamp(campaign: Campaign) -> str:
    shown = {name: getattr(campaign.rules, name) for name in (*_PLAIN, *CAP_NAMES, "extra_characteristics")}
    return stamp(campaign.name, campaign.sheets_shared, shown, sorted(campaign.rules.maxima.items()))


class _Part(forms.Form):
    """A part of RulesForm. Its fields are named as in `cap_dc_limit`."""

    def add_prefix(self, field_name: str) -> str:
        return f"{self.prefix}_{field_name}"


class CapForm(_Part):
    limit = Whole("cap", required=False, widget=forms.NumberInput(_NO_CAP))
    rise = Whole("rises by", required=False)
    every = Whole("for each so much experience", 1, required=False)

    def cap(self) -> Cap:
        given = self.cleaned_data
        return Cap(given["limit"], given["rise"] or 0, given["every"] or Cap().every)


class MaximaForm(_Part):
    def __init__(self, rules: CampaignRules, data: QueryDict | None) -> None:
        super().__init__(data, prefix="maximum", initial=dict(rules.maxima or standard_maxima()))
        for key, entry in rules.ruleset.characteristics.items():
            self.fields[key] = Whole(entry.name, required=False)

    def maxima(self) -> dict[str, int]:
        return {key: maximum for key, maximum in self.cleaned_data.items() if maximum is not None}


class ExtraCharacteristicForm(forms.Form):
    name = OptionalText(label="Characteristic", max_length=60)
    start = Whole("Starts at", required=False)
    cost = Exact(label="Cost of a point", max_length=20, required=False)
    maximum = Whole("Maximum", required=False, widget=forms.NumberInput(_NO_CAP))
    has_roll = _switch("Has a roll")
    # Says which one the row is, whatever name is typed and however the rows have since moved.
    label = OptionalText(max_length=MAX_LINE, widget=forms.HiddenInput)

    def characteristic(self) -> ExtraCharacteristic:
        given = self.cleaned_data
        cost = Fraction(1) if given["cost"] is None else given["cost"]
        return ExtraCharacteristic(
            name=given["name"],
            start=given["start"] or 0,
            cost=cost,
            has_roll=given["has_roll"],
            maximum=given["maximum"],
        )


class _ExtraCharacteristics(Rows):
    def __init__(self, data: QueryDict | None, *, rules: CampaignRules, **options: Any) -> None:
        super().__init__(data, **options)
        self._catalogue = rules.ruleset
        self._saved_names = {extra.name.casefold() for extra in rules.extra_characteristics}

    def named(self) -> list[ExtraCharacteristicForm]:
        return [row for row in self.forms if row.cleaned_data.get("name")]

    def clean(self) -> None:
        taken = {entry.name.casefold() for entry in self._catalogue.characteristics.values()}
        entries = (*self._catalogue.abilities.values(), *self._catalogue.modifiers.values())
        house_names = {entry.name.casefold() for entry in entries if entry.house}
        for row in self.named():
            name = row.cleaned_data["name"].casefold()
            if name in taken:
                row.add_error("name", "There is already a Characteristic of that name.")
            elif name in house_names and name not in self._saved_names:
                row.add_error("name", "There is already a house rule of that name.")
            taken.add(name)

    def applied_to(self, rules: CampaignRules) -> CampaignRules:
        kept: dict[str, ExtraCharacteristic] = {}
        new = []
        # The form has no field for a step, which stays for as long as the cost does.
        steps = {(each.label, each.cost): each.step for each in rules.extra_characteristics}
        for row in self.named():
            label = row.cleaned_data["label"]
            if label and label.casefold() not in kept:
                extra = with_label(row.characteristic(), label)
                kept[label.casefold()] = replace(extra, step=steps.get((label, extra.cost), 1))
            else:
                new.append(row.characteristic())
        return with_extras(rules, tuple(kept.values()), tuple(new))


ExtraCharacteristicFormSet: Any = forms.formset_factory(ExtraCharacteristicForm, _ExtraCharacteristics, extra=2)


class RulesForm(forms.Form):
    based_on = OptionalText()  # the stamp of the rules that the page was opened with
    shown = OptionalText()  # the stamp of the effects that the GM has been shown

    name = Text(label="Campaign name", max_length=100)
    sheets_shared = _switch("Players may read each other’s sheets", "Never their reviews, comments or ledgers.")

    total_points = Whole("Total Points")
    matching_complications = Whole("Matching Complications")
    most_per_complication = Whole("Most from one Complication", required=False, widget=forms.NumberInput(_NO_CAP))
    most_per_category = Whole("Most from one category", required=False, widget=forms.NumberInput(_NO_CAP))
    armour_counts = _switch("Armour counts toward the caps on defenses")

    use_maxima = _switch("Characteristic Maxima", "Points above a maximum cost double.")
    skill_maximum = Whole(
        "Skill maximum",
        required=False,
        widget=forms.NumberInput(_NO_CAP),
        help_text="With 13, each +1 above 13- costs double.",
    )
    str_per_end = Whole("STR for 1 END", 1)
    active_points_per_end = Whole("Active Points for 1 END", 1)
    spell_divisor = Whole("Divide spell costs by", 1)
    literacy_free = _switch("Literacy is free")
    native_literacy_free = _switch("Literacy in a native tongue is free")
    multipliers_allowed = _switch("Cost multipliers count", "Each still gives a warning.")

    everyman_skills = Names(
        "Free Everyman Skills",
        "Each new character gets one of each. List a Skill twice to let players add a second.",
        "skill",
    )
    banned = Names(
        "Banned",
        "By name, with commas between. An adder or an option will do too: Teleportation, Healing: Resurrection.",
    )
    ask_first = Names("Ask first", "Each gives a warning until you waive it.")

    roll_high = _switch("Roll high", "3d6 plus a bonus against a target, at the same odds.")
    cards = _switch("Play with cards")
    house_rules = Text(
        label="Your rules in your own words", required=False, max_length=MAX_PROSE, widget=forms.Textarea({"rows": 5})
    )

    def __init__(self, campaign: Campaign, rules: CampaignRules, data: QueryDict | None = None) -> None:
        """`rules` are those to start from: the campaign's, or a preset laid over them."""
        initial = {name: getattr(campaign, name) for name in _COLUMNS} | vars(rules)
        super().__init__(data, initial=initial | {"use_maxima": bool(rules.maxima), "based_on": rules_stamp(campaign)})
        self._rules = rules
        for field in self.fields.values():
            if isinstance(field, Names):
                field.catalogue = rules.ruleset
        self.caps = {key: CapForm(data, prefix=key, initial=vars(getattr(rules, key))) for key in CAP_NAMES}
        self.maxima = MaximaForm(rules, data)
        parts = ExtraCharacteristicForm.base_fields
        saved = [{part: getattr(extra, part) for part in parts} for extra in rules.extra_characteristics]
        self.extras = ExtraCharacteristicFormSet(data, rules=rules, saved=saved, prefix="extra")

    def cap_rows(self) -> list[tuple[str, CapForm]]:
        return [(name, self.caps[key]) for key, name in CAP_NAMES.items()]

    def is_valid(self) -> bool:
        """Every part is checked, so that the page shows all the errors at once."""
        parts = [part.is_valid() for part in (*self.caps.values(), self.maxima, self.extras)]
        return super().is_valid() and all(parts)

    def clean(self) -> None:
        given = self.cleaned_data
        if "total_points" in given and "matching_complications" in given:
            clean_budget(self, given["total_points"], given["matching_complications"])

    def columns(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in _COLUMNS}

    def changes(self) -> dict[str, Any]:
        """By field of CampaignRules."""
        given = self.cleaned_data
        changes = {name: given[name] for name in _PLAIN}
        changes |= {key: form.cap() for key, form in self.caps.items()}
        changes["maxima"] = self.maxima.maxima() if given["use_maxima"] else {}
        rules = self.extras.applied_to(self._rules)
        return changes | {name: getattr(rules, name) for name in ("extra_characteristics", "dropped_characteristics")}


_PLAIN = tuple(name for name in RulesForm.base_fields if name not in _NOT_RULES)
