"""The forms of the caps on single Characteristics, and of the maxima that a template moves."""

from dataclasses import replace

from django import forms
from django.http import QueryDict

from builder.forms.fields import Whole
from builder.forms.house_rules.base import HouseRuleForm
from rules.campaign import CampaignRules
from rules.campaign.campaign_rules import shared_cap
from rules.campaign.extra_characteristics import characteristic_names
from rules.campaign.template_maxima import MAX_TEMPLATE_MAXIMA, TemplateMaxima
from rules.core.fields import RefusedError
from rules.costs.maxima import every_maximum

_MOST_MOVED = 999


class CapsForm(HouseRuleForm):
    def __init__(self, data: QueryDict | None, rules: CampaignRules) -> None:
        super().__init__(data, initial=dict(rules.characteristic_caps))
        self._names = characteristic_names(rules)
        for key, name in self._names.items():
            shared = shared_cap(key, rules).limit
            self.fields[key] = Whole(
                name, required=False, help_text="No cap" if shared is None else f"Otherwise {shared}"
            )

    def rows(self) -> list[forms.BoundField]:
        return [self[key] for key in self._names]

    def subject(self, rules: CampaignRules) -> object:
        return sorted(rules.characteristic_caps.items())

    def applied_to(self, rules: CampaignRules) -> CampaignRules:
        caps = {key: cap for key in self._names if (cap := self.cleaned_data[key]) is not None}
        return replace(rules, characteristic_caps=caps)


def _limits_text(key: str, rules: CampaignRules) -> str:
    limits = {
        "maximum": every_maximum(rules).get(key),
        "cap": rules.characteristic_caps.get(key, shared_cap(key, rules).limit),
    }
    return ", ".join(f"{name} {limit}" for name, limit in limits.items() if limit is not None).capitalize()


class TemplateMaximaForm(HouseRuleForm):
    moves_caps = forms.BooleanField(label="The caps move as well as the maxima", required=False, initial=True)

    def __init__(self, data: QueryDict | None, rules: CampaignRules, item: str, name: str) -> None:
        super().__init__(data)
        self._item, self._name = item, name
        if saved := self.subject(rules):
            self.initial = saved.changes | {"moves_caps": saved.moves_caps}
        self._keys = list(characteristic_names(rules))
        for key, characteristic in characteristic_names(rules).items():
            self.fields[key] = forms.IntegerField(
                label=characteristic,
                min_value=-_MOST_MOVED,
                max_value=_MOST_MOVED,
                required=False,
                widget=forms.NumberInput({"placeholder": "+0"}),
                help_text=_limits_text(key, rules) or "No limit to move",
            )

    def rows(self) -> list[forms.BoundField]:
        return [self[key] for key in self._keys]

    def subject(self, rules: CampaignRules) -> TemplateMaxima | None:
        return next((each for each in rules.template_maxima if each.item == self._item), None)

    def applied_to(self, rules: CampaignRules) -> CampaignRules:
        given = self.cleaned_data
        maxima = [each for each in rules.template_maxima if each.item != self._item]
        if changes := {key: given[key] for key in self._keys if given[key]}:
            maxima.append(
                TemplateMaxima(item=self._item, name=self._name, changes=changes, moves_caps=given["moves_caps"])
            )
        if len(maxima) > MAX_TEMPLATE_MAXIMA:
            raise RefusedError(f"At most {MAX_TEMPLATE_MAXIMA} templates can move maxima.")
        return replace(rules, template_maxima=tuple(sorted(maxima, key=lambda each: (each.name, each.item))))
