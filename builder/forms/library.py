"""The GM's forms for a library, and for the steps of Quick Start."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.fields import Exact, Text, Whole
from builder.guiding import FINISH, NEXT
from rules.build import PLAIN_KINDS, Ability, kind_name
from rules.campaign import NAROSIA_STEPS, CampaignRules, QuickStartStep
from rules.equipment.money import price_text, read_sum
from rules.fields import MAX_LINE, MAX_PASTE, RefusedError
from rules.library import Item, read_contents, with_contents
from rules.library.items import slug
from rules.numbers import decimal

_ONE_LINE = {"autocomplete": "off"}
_STEP_PARTS = ("kinds", "points", "picks")
_SPARE_STEPS = 2
_MOST_STEPS = 20
_MOST_PICKS = 20
_NOT_TEMPLATES = (*PLAIN_KINDS, "further", "complications", "about", FINISH.key, NEXT)


def template_kinds(rules: CampaignRules, others: Iterable[str] = ()) -> list[tuple[str, str]]:
    kinds = [kind for step in (*rules.quick_start_steps, *NAROSIA_STEPS) for kind in step.kinds]
    return [(kind, kind_name(kind)) for kind in dict.fromkeys((*kinds, *others)) if kind not in PLAIN_KINDS]


def _listed(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for each in text.replace(";", ",").split(",") if (name := each.strip())))


def _write_up(label: str, help_text: str, *, required: bool = False) -> forms.CharField:
    # Not stripped, since an indent shows where a choice ends.
    widget = forms.Textarea({"rows": 7})
    return Text(label=label, help_text=help_text, required=required, strip=False, max_length=MAX_PASTE, widget=widget)


class Sum(Text):
    def clean(self, value: Any) -> Fraction | None:
        try:
            return read_sum(text) if (text := super().clean(value)) else None
        except RefusedError as cause:
            raise forms.ValidationError(str(cause)) from None


def _only_piece(item: Item) -> Ability | None:
    return item.abilities[0] if [each.section for each in item.abilities] == ["equipment"] else None


class ItemForm(forms.Form):
    name = Text(max_length=MAX_LINE, widget=forms.TextInput(_ONE_LINE))
    kind = forms.ChoiceField()
    summary = Text(label="What it is good for", required=False, max_length=MAX_LINE, widget=forms.Textarea({"rows": 2}))
    suits = Text(
        label="Goes well with",
        required=False,
        max_length=MAX_LINE,
        widget=forms.TextInput(_ONE_LINE),
        help_text="Names of other entries, with commas between. Quick Start offers it first to whoever has them.",
    )
    price = Sum(required=False, max_length=100, widget=forms.TextInput(_ONE_LINE), help_text="Such as 12 silver.")
    weight_kg = Exact(label="Weight in kg", required=False, max_length=20)
    text = _write_up(
        "Write-up",
        "It takes the place of all that the entry gives. Lines under “Suggested” are optional, and lines under "
        "“Choose 6 points” are a choice.",
    )

    def __init__(self, item: Item, rules: CampaignRules, data: QueryDict | None = None) -> None:
        initial = {"name": item.name, "kind": item.kind, "summary": item.summary, "suits": ", ".join(item.suits)}
        if piece := _only_piece(item):
            initial |= {"price": price_text(piece.price), "weight_kg": decimal(piece.weight_kg, 6)}
        super().__init__(data, initial=initial)
        self.rules, self.contents, self.remarks = rules, tuple[Ability, ...](), tuple[str, ...]()
        kinds = [("Templates", template_kinds(rules, [item.kind])), ("Others", list(PLAIN_KINDS.items()))]
        self.fields["kind"].choices = kinds  # type: ignore[attr-defined]

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("text", "").strip():
            try:
                read = read_contents(given["text"], self.rules, name=given.get("name", ""), kind=given.get("kind", ""))
                self.contents, self.remarks = read
            except RefusedError as cause:
                self.add_error("text", f"Nothing was read: {cause}.")

    def applied_to(self, item: Item) -> Item:
        given = self.cleaned_data
        if self.contents:
            # Our summary would be passed off as the GM's, once it is no longer marked unofficial.
            ours = item.unofficial and "summary" not in self.changed_data
            item = replace(with_contents(item, self.contents), unofficial=False)
            given = given | {"summary": ""} if ours else given
        if given["kind"] == "equipment" and (piece := _only_piece(item)):
            figures = {name: given[name] or Fraction(0) for name in ("price", "weight_kg")}
            changes: dict[str, Any] = {
                name: each for name, each in figures.items() if name in self.changed_data or (self.contents and each)
            }
            if self.contents and not piece.name:
                changes["name"] = given["name"]
            item = replace(item, abilities=(replace(piece, **changes),))
        suits = _listed(given["suits"]) if "suits" in self.changed_data else item.suits
        summary = " ".join(given["summary"].split())
        return replace(
            item,
            id=item.id or slug(given["name"]),
            name=given["name"],
            kind=given["kind"],
            summary=summary,
            suits=suits,
        )


class _Shelving(forms.Form):
    over_own = forms.BooleanField(
        label="Also replace my own entries of the same name",
        required=False,
        help_text="Otherwise both are kept. An unchanged starter entry of the same name is always replaced.",
    )


class PasteForm(_Shelving):
    text = _write_up("Write-ups", "Each becomes an entry of its own, under the name before its colon.", required=True)
    kind = forms.ChoiceField(
        label="These are",
        required=False,
        choices=[("", "Whatever they say"), ("spell", "Spells and orisons"), ("equipment", "Equipment")],
    )
    field_order = ["text", "kind"]


class LibraryFileForm(_Shelving):
    upload = forms.FileField(
        label="File",
        allow_empty_file=True,
        help_text="A library (.json), or a HERO Designer prefab (.hdp) or package deal (.hdpkg). 10 MB at most.",
    )
    kind = forms.ChoiceField(label="A package deal becomes", initial="archetype", required=False)
    field_order = ["upload", "kind"]

    def __init__(self, rules: CampaignRules, *args: Any) -> None:
        super().__init__(*args)
        self.fields["kind"].choices = template_kinds(rules)  # type: ignore[attr-defined]


class StepsForm(forms.Form):
    starting_silver = Whole("Starting silver", help_text="Perks such as Money and Social Status add to it.")

    def __init__(self, rules: CampaignRules, data: QueryDict | None = None) -> None:
        super().__init__(data, initial={"starting_silver": rules.starting_silver})
        self.total, steps = rules.total_points, rules.quick_start_steps
        self._rows = range(max(len(steps), min(_MOST_STEPS, len(steps) + _SPARE_STEPS)))
        for number in self._rows:
            fields = {
                "kinds": Text(label=f"Step {number + 1}", required=False, max_length=300),
                "points": Whole("Points", required=False),
                "picks": forms.IntegerField(label="How many", required=False, min_value=1, max_value=_MOST_PICKS),
            }
            for step in steps[number : number + 1]:
                fields["kinds"].initial = ", ".join(map(kind_name, step.kinds))
                fields["points"].initial, fields["picks"].initial = step.points, step.picks
            self.fields |= {f"step_{number}_{part}": field for part, field in fields.items()}

    def rows(self) -> Iterator[list[forms.BoundField]]:
        return ([self[f"step_{number}_{part}"] for part in _STEP_PARTS] for number in self._rows)

    def _steps(self) -> Iterator[tuple[int, QuickStartStep]]:
        for number in self._rows:
            names, points, picks = (self.cleaned_data.get(f"step_{number}_{part}") for part in _STEP_PARTS)
            if kinds := tuple(filter(None, map(slug, _listed(names or "")))):
                yield number, QuickStartStep(kinds, points or 0, picks or 1)

    def clean(self) -> None:
        seen, steps = set(), list(self._steps())
        for number, step in steps:
            for kind in step.kinds:
                if kind in seen or kind in _NOT_TEMPLATES:
                    why = "has a step already" if kind in seen else "is not a kind of template"
                    self.add_error(f"step_{number}_kinds", f"{kind_name(kind)} {why}.")
                seen.add(kind)
        if (points := sum(step.points for _, step in steps)) > self.total:
            raise forms.ValidationError(f"These steps take {points} points, and a character has {self.total}.")

    def changes(self) -> dict[str, Any]:
        steps = tuple(step for _, step in self._steps())
        return {"quick_start_steps": steps, "starting_silver": self.cleaned_data["starting_silver"]}
