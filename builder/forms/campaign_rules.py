"""The form of a campaign's rules. It changes only the fields that it shows."""

import hashlib
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.fields import Exact, Names, Text, Whole, clean_budget, rows_sent
from builder.models import Campaign
from rules.campaign import CAP_NAMES, CampaignRules, Cap, ExtraCharacteristic
from rules.campaign.extra_characteristics import with_extras, with_label
from rules.campaign.presets import standard_maxima
from rules.core.fields import MAX_LINE, MAX_PROSE

_COLUMNS = ("name", "sheets_shared")
_SPARE_ROWS = 2
_CAP_PARTS = ("limit", "rise", "every")
_EXTRA_PARTS = ("name", "start", "cost", "has_roll")
_NO_CAP = {"placeholder": "None"}


def _switch(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, help_text=help_text)


def stamp(*values: object) -> str:
    """Lets a form say which state of things its sender was looking at."""
    return hashlib.sha256(repr(values).encode()).hexdigest()[:32]


def rules_stamp(campaign: Campaign) -> str:
    shown = {name: getattr(campaign.rules, name) for name in (*_PLAIN, *CAP_NAMES, "extra_characteristics")}
    return stamp(campaign.name, campaign.sheets_shared, shown, sorted(campaign.rules.maxima.items()))


class RulesForm(forms.Form):
    name = Text(label="Campaign name", max_length=100)
    sheets_shared = _switch("Players may read each other’s sheets", "Never their reviews, comments or ledgers.")

    total_points = Whole("Total Points")
    matching_complications = Whole("Matching Complications")
    most_per_complication = Whole("Most from one Complication", required=False, widget=forms.NumberInput(_NO_CAP))
    most_per_category = Whole("Most from one category", required=False, widget=forms.NumberInput(_NO_CAP))
    armour_counts = _switch("Armour counts toward the caps on defenses")

    use_maxima = _switch("Characteristic Maxima", "Points above a maximum cost double.")
    str_per_end = Whole("STR for 1 END", 1)
    active_points_per_end = Whole("Active Points for 1 END", 1)
    spell_divisor = Whole("Divide spell costs by", 1)
    literacy_free = _switch("Literacy is free")
    native_literacy_free = _switch("Literacy in a native tongue is free")
    multipliers_allowed = _switch("Cost multipliers count", "Each is still a finding.")

    everyman_skills = Names("Free Everyman Skills", "List a Skill twice to give two of it.", "skill")
    banned = Names("Banned", "Abilities, Advantages or Limitations, by name, with commas between.")
    ask_first = Names("Ask first", "Each is a finding until you waive it.")

    roll_high = _switch("Roll high", "3d6 plus a bonus against a target, at the same odds.")
    cards = _switch("Play with cards")
    house_rules = Text(label="House rules", required=False, max_length=MAX_PROSE, widget=forms.Textarea({"rows": 5}))

    def __init__(self, campaign: Campaign, rules: CampaignRules, data: QueryDict | None = None) -> None:
        """`rules` are those to start from: the campaign's, or a preset laid over them."""
        initial = {name: getattr(campaign, name) for name in _COLUMNS} | vars(rules)
        super().__init__(data, initial=initial | {"use_maxima": bool(rules.maxima)})
        self._rules = rules
        for field in self.fields.values():
            if isinstance(field, Names):
                field.catalogue = rules.ruleset
        for key, name in CAP_NAMES.items():
            cap = getattr(rules, key)
            fields = {
                "limit": Whole(f"{name}: cap", required=False, initial=cap.limit, widget=forms.NumberInput(_NO_CAP)),
                "rise": Whole(f"{name}: rises by", required=False, initial=cap.rise),
                "every": Whole(f"{name}: for each so much experience", 1, required=False, initial=cap.every),
            }
            self.fields |= {f"{key}_{part}": field for part, field in fields.items()}
        for key, entry in self._rules.ruleset.characteristics.items():
            maximum = (rules.maxima or standard_maxima()).get(key)
            self.fields[f"maximum_{key}"] = Whole(entry.name, required=False, initial=maximum)
        self._extras = range(max(len(rules.extra_characteristics) + _SPARE_ROWS, rows_sent(self, "extra_{}_name")))
        for number in self._extras:
            self._add_extra(number, rules.extra_characteristics[number : number + 1])

    def _add_extra(self, number: int, had: tuple[ExtraCharacteristic, ...]) -> None:
        fields = {
            "name": Text(label="Characteristic", max_length=60, required=False),
            "start": Whole("Starts at", required=False),
            "cost": Exact(label="Cost of a point", max_length=20, required=False),
            "has_roll": _switch("Has a roll"),
            # Says which one the row is, whatever name is typed and however the rows have since moved.
            "label": Text(max_length=MAX_LINE, required=False, widget=forms.HiddenInput),
        }
        for part, field in fields.items():
            field.initial = getattr(had[0], part) if had else None
            self.fields[f"extra_{number}_{part}"] = field

    def cap_rows(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        return ((name, [self[f"{key}_{part}"] for part in _CAP_PARTS]) for key, name in CAP_NAMES.items())

    def maxima_fields(self) -> list[forms.BoundField]:
        return [self[f"maximum_{key}"] for key in self._rules.ruleset.characteristics]

    def extra_rows(self) -> Iterator[list[forms.BoundField]]:
        return ([self[f"extra_{number}_{part}"] for part in _EXTRA_PARTS] for number in self._extras)

    def clean(self) -> None:
        given = self.cleaned_data
        if "total_points" in given and "matching_complications" in given:
            clean_budget(self, given["total_points"], given["matching_complications"])
        taken = {entry.name.casefold() for entry in self._rules.ruleset.characteristics.values()}
        for number in self._extras:
            if name := self.cleaned_data.get(f"extra_{number}_name", "").casefold():
                if name in taken:
                    self.add_error(f"extra_{number}_name", "There is already a Characteristic of that name.")
                taken.add(name)

    def columns(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in _COLUMNS}

    def changes(self) -> dict[str, Any]:
        """By field of CampaignRules."""
        given = self.cleaned_data
        changes = {name: given[name] for name in _PLAIN}
        for key in CAP_NAMES:
            changes[key] = Cap(given[f"{key}_limit"], given[f"{key}_rise"] or 0, given[f"{key}_every"] or Cap().every)
        maxima = {key: given[f"maximum_{key}"] for key in self._rules.ruleset.characteristics if given["use_maxima"]}
        changes["maxima"] = {key: maximum for key, maximum in maxima.items() if maximum is not None}
        rules = self._with_extras()
        return changes | {name: getattr(rules, name) for name in ("extra_characteristics", "dropped_characteristics")}

    def _with_extras(self) -> CampaignRules:
        kept: dict[str, ExtraCharacteristic] = {}
        new = []
        for number in self._extras:
            name, start, cost, roll = (self.cleaned_data[f"extra_{number}_{part}"] for part in _EXTRA_PARTS)
            if not name:
                continue
            cost = Fraction(1) if cost is None else cost
            extra = ExtraCharacteristic(name=name, start=start or 0, cost=cost, has_roll=roll)
            label = self.cleaned_data[f"extra_{number}_label"]
            if label and label.casefold() not in kept:
                kept[label.casefold()] = with_label(extra, label)
            else:
                new.append(extra)
        return with_extras(self._rules, tuple(kept.values()), tuple(new))


_PLAIN = tuple(name for name in RulesForm.base_fields if name not in (*_COLUMNS, "use_maxima"))
