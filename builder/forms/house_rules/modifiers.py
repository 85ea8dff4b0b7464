"""The form of a house Advantage or Limitation."""

import hashlib
from dataclasses import replace
from fractions import Fraction
from itertools import count
from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.fields import Exact, OptionalText, Rows
from builder.forms.house_rules.entries import MAX_NAME, EntryForm
from rules.campaign import CampaignRules
from rules.campaign.house_changes import check_wording
from rules.campaign.house_entries import MAX_OPTIONS, HouseEntry, HouseModifier, HouseOption
from rules.catalogue.search import folded
from rules.core.fields import MAX_LEVELS, RefusedError
from rules.core.numbers import signed

_LARGEST = 10


class ModifierValue(Exact):
    """`-½`, `+1/4`, or `½` alone, which takes the sign of the form's kind of modifier."""

    kind = ""  # set by the form

    def __init__(self, **options: Any) -> None:
        super().__init__(least=-MAX_LEVELS, label="Value", max_length=20, required=False, **options)

    def prepare_value(self, value: Any) -> Any:
        return signed(value) if isinstance(value, Fraction) else value

    def clean(self, value: Any) -> Fraction | None:
        number: Fraction | None = super().clean(value)
        if number is None:
            return None
        if (number * 4).denominator != 1 or abs(number) > _LARGEST:
            raise forms.ValidationError(f"Give it in quarters, such as ½ or 1¼, and no more than {_LARGEST}.")
        if self.kind == "advantage" and number < 0:
            raise forms.ValidationError("That is a Limitation’s value. Change it, or the kind.")
        if self.kind == "limitation" and number and value.strip().startswith("+"):
            raise forms.ValidationError("That is an Advantage’s value. Change it, or the kind.")
        return number if self.kind == "advantage" else -abs(number)


class OptionForm(forms.Form):
    key = OptionalText(max_length=100, widget=forms.HiddenInput)  # which one it is, whatever name is typed
    name = OptionalText(label="Option", max_length=MAX_NAME)
    value = ModifierValue()

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        try:
            if name:
                check_wording(name)
        except RefusedError as cause:
            raise forms.ValidationError(str(cause)) from None
        return name

    def clean(self) -> None:
        given = self.cleaned_data
        if not self.errors and given["name"] and given["value"] is None:
            self.add_error("value", "Give its value.")
        elif not self.errors and not given["name"] and not given["key"] and given["value"] is not None:
            self.add_error("name", "Give it a name.")


class _Options(Rows):
    def named(self) -> list[OptionForm]:
        return [row for row in self.forms if getattr(row, "cleaned_data", {}).get("name")]

    def clean(self) -> None:
        taken = set()
        for row in self.named():
            name = folded(row.cleaned_data["name"])
            if name in taken:
                row.add_error("name", "There is already an option of that name.")
            taken.add(name)

    def options(self, old: tuple[HouseOption, ...]) -> tuple[HouseOption, ...]:
        """A new row that has the name of a removed option brings it back."""
        rows = [row.cleaned_data for row in self.named()]
        by_key, claimed = {each.key: each for each in old}, {row["key"] for row in rows}
        by_name = {folded(each.name): each for each in old if each.key not in claimed}
        found = []
        for row in rows:
            if known := by_key.get(row["key"]) or by_name.get(folded(row["name"])):
                found.append(replace(known, name=row["name"], value=row["value"], retired=False))
            else:
                keys = (_option_key(row["name"], attempt) for attempt in count())
                key = next(each for each in keys if each not in by_key)
                found.append(HouseOption(key=key, name=row["name"], value=row["value"]))
        return tuple(found)


def _option_key(name: str, attempt: int) -> str:
    """The same each time, so that the rules that were previewed are those that are saved."""
    return "option-" + hashlib.sha256(f"{name} {attempt}".encode()).hexdigest()[:8]


OptionFormSet: Any = forms.formset_factory(OptionForm, _Options, extra=3, max_num=MAX_OPTIONS, absolute_max=MAX_OPTIONS)


class ModifierForm(EntryForm):
    kind = forms.ChoiceField(label="Kind", choices=[("limitation", "Limitation"), ("advantage", "Advantage")])
    value = ModifierValue(help_text="Such as ½ or 1/4. Leave it empty if it has options.")
    raises_dc = forms.BooleanField(
        label="It counts toward Damage Classes",
        required=False,
        help_text="Tick this if it makes an attack hurt more, as Armor Piercing does.",
    )

    def __init__(self, data: QueryDict | None, rules: CampaignRules, entry: HouseModifier | None) -> None:
        super().__init__(data, rules, entry)
        self.options = OptionFormSet(
            data, saved=[vars(each) for each in entry.offered] if entry else [], prefix="option"
        )
        for form in (self, *self.options):
            value: Any = form.fields["value"]
            value.kind = self["kind"].value()

    def initial_of(self, entry: HouseModifier) -> dict[str, Any]:
        return vars(entry) | {"kind": entry.kind, "value": None if entry.offered else entry.value}

    def is_valid(self) -> bool:
        rows_valid = self.options.is_valid()
        return super().is_valid() and rows_valid

    def clean(self) -> None:
        given = self.cleaned_data
        if not self.options.is_valid() or self.errors:
            return
        values = [row.cleaned_data["value"] for row in self.options.named()]
        if values and given["value"] is not None:
            self.add_error("value", "Each option has its own value, so leave this empty.")
        elif not values and given["value"] is None:
            self.add_error("value", "Give its value, or list its options.")
        elif given["kind"] == "advantage" and not any(values or [given["value"]]):
            self.add_error("value", "An Advantage is worth at least ¼.")

    def entry(self, old: HouseEntry | None, **shared: Any) -> HouseModifier:
        given, before = self.cleaned_data, old if isinstance(old, HouseModifier) else None
        options, value = self.options.options(before.options if before else ()), given["value"]
        if options:
            value = before.value if before and before.kind == given["kind"] else options[0].value
        raises_dc = given["raises_dc"] and given["kind"] == "advantage"
        return HouseModifier(**shared, value=value, options=options, raises_dc=raises_dc)
