"""The form of one standard entry's changed costs."""

from fractions import Fraction
from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.fields import Exact, Whole
from builder.forms.house_rules.base import HouseRuleForm
from rules.campaign import CampaignRules
from rules.catalogue import Entry
from rules.core.fields import MAX_LEVELS
from rules.costs.changeable import CostFigure, changeable, changed_figures, with_figures
from rules.wording.house_rules import figure_name, figure_text


class _Cost(Exact):
    def __init__(self, figure: CostFigure) -> None:
        super().__init__(least=-MAX_LEVELS, label=figure_name(figure), max_length=20, required=False)
        self.figure = figure

    def prepare_value(self, value: Any) -> Any:
        return figure_text(self.figure, value) if isinstance(value, Fraction) else value

    def clean(self, value: Any) -> Fraction | None:
        number: Fraction | None = super().clean(value)
        figure = self.figure
        if number is None:
            return None
        if figure.is_value and (number * 4).denominator != 1:
            raise forms.ValidationError("Give it in quarters, such as ½ or 1¼.")
        if figure.is_value and figure.standard < 0 and not value.strip().startswith("+"):
            return -abs(number)  # a Limitation is often spoken of without its sign
        if number * figure.standard < 0:
            raise forms.ValidationError(f"Give 0 or {'more' if figure.standard > 0 else 'less'}.")
        return number


class CostForm(HouseRuleForm):
    def __init__(self, data: QueryDict | None, rules: CampaignRules, entry: Entry) -> None:
        """`entry` is the standard one."""
        super().__init__(data)
        self._entry = entry
        changed = changed_figures(entry, rules.changed_costs)
        self._figures = {_field_name(each): each for each in (*changeable(entry), *changed)}
        for name, figure in self._figures.items():
            start = Whole(figure_name(figure), required=False)
            self.fields[name] = start if figure.name == "start" else _Cost(figure)
            self.initial[name] = changed.get(figure)

    def _rows(self, *, of_extras: bool) -> list[tuple[forms.BoundField, str]]:
        return [
            (self[name], figure_text(figure, figure.standard))
            for name, figure in self._figures.items()
            if any(kind in ("adder", "modifier") for kind, _ in figure.part) == of_extras
        ]

    def main_rows(self) -> list[tuple[forms.BoundField, str]]:
        """Each field, with its standard figure."""
        return self._rows(of_extras=False)

    def extra_rows(self) -> list[tuple[forms.BoundField, str]]:
        """Those of its adders and its own modifiers."""
        return self._rows(of_extras=True)

    def shows_extras(self) -> bool:
        return not self.main_rows() or any(field.value() for field, _ in self.extra_rows())

    def subject(self, rules: CampaignRules) -> object:
        return changed_figures(self._entry, rules.changed_costs)

    def applied_to(self, rules: CampaignRules) -> CampaignRules:
        given = {figure: self.cleaned_data[name] for name, figure in self._figures.items()}
        return with_figures(
            rules, self._entry, {key: Fraction(each) for key, each in given.items() if each is not None}
        )


def _field_name(figure: CostFigure) -> str:
    return ".".join([*(word for step in figure.part for word in step), figure.name])
