"""The GM's form for the steps of Quick Start."""

from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.campaign_rules import stamp
from builder.forms.fields import OptionalText, Rows, Whole
from builder.forms.library import comma_separated
from rules.build import kind_name
from rules.campaign import CampaignRules, QuickStartStep
from rules.library.items import slug
from rules.library.quick_start.steps import MOST_PICKS, MOST_STEPS, faults_in


def _kinds_text(step: QuickStartStep) -> str:
    return ", ".join(map(kind_name, step.kinds))


def steps_stamp(rules: CampaignRules) -> str:
    return stamp(rules.quick_start_steps, rules.starting_silver)


class StepForm(forms.Form):
    kinds = OptionalText(max_length=300)
    points = Whole("Points", required=False)
    picks = forms.IntegerField(label="How many", required=False, min_value=1, max_value=MOST_PICKS)

    def step(self) -> QuickStartStep | None:
        """None for a row that names no kind."""
        given = self.cleaned_data
        kinds = tuple(filter(None, map(slug, comma_separated(given.get("kinds", "")))))
        return QuickStartStep(kinds, given.get("points") or 0, given.get("picks") or 1) if kinds else None


StepFormSet: Any = forms.formset_factory(StepForm, Rows, extra=2, max_num=MOST_STEPS)


class StepsForm(forms.Form):
    based_on = OptionalText()  # the stamp of the steps that the page was opened with
    starting_silver = Whole("Starting silver", help_text="Perks such as Money and Social Status add to it.")

    def __init__(self, rules: CampaignRules, data: QueryDict | None = None) -> None:
        super().__init__(data, initial={"based_on": steps_stamp(rules), "starting_silver": rules.starting_silver})
        self.total = rules.total_points
        self.saved_steps = [(_kinds_text(step), step) for step in rules.quick_start_steps]
        saved = [{"kinds": kinds, "points": step.points, "picks": step.picks} for kinds, step in self.saved_steps]
        self.rows = StepFormSet(data, saved=saved, prefix="step")
        for number, row in enumerate(self.rows, start=1):
            row.fields["kinds"].label = f"Step {number}"

    def is_valid(self) -> bool:
        return super().is_valid() and self.rows.is_valid()

    def clean(self) -> None:
        for error in self.rows.non_form_errors():  # which also cleans each row
            self.add_error(None, error)
        filled = [row for row in self.rows if row.step()]
        for index, fault in faults_in([row.step() for row in filled], self.total):
            if index is None:
                self.add_error(None, fault)
            else:
                filled[index].add_error("kinds", fault)

    def changes(self) -> dict[str, Any]:
        steps = tuple(step for row in self.rows if (step := row.step()))
        return {"quick_start_steps": steps, "starting_silver": self.cleaned_data["starting_silver"]}
