"""The GM's forms for a library."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.fields import Exact, OptionalText, Parsed, Pressed, Strings, Text
from builder.forms.pictures import PictureField
from rules.build import PLAIN_KINDS, Ability, kind_name
from rules.campaign import NAROSIA_STEPS, CampaignRules
from rules.core.fields import MAX_LINE, MAX_PASTE, RefusedError
from rules.core.numbers import decimal
from rules.effects.equipment.coins import price_text, read_coins, silver_in
from rules.library import Item, read_contents
from rules.library.changing import renamed, with_write_up
from rules.library.items import slug
from rules.library.pictures.table import known

_ONE_LINE = {"autocomplete": "off"}
_BOTH_KEPT = "Otherwise both are kept. An unchanged starter entry of the same name is always replaced."


def template_kinds(rules: CampaignRules, others: Iterable[str] = ()) -> list[tuple[str, str]]:
    kinds = [kind for step in (*rules.quick_start_steps, *NAROSIA_STEPS) for kind in step.kinds]
    return [(kind, kind_name(kind)) for kind in dict.fromkeys((*kinds, *others)) if kind not in PLAIN_KINDS]


def comma_separated(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for each in text.replace(";", ",").split(",") if (name := each.strip())))


def _write_up(label: str, help_text: str, *, required: bool = False) -> forms.CharField:
    # Not stripped, since an indent shows where a choice ends.
    widget = forms.Textarea({"rows": 7})
    return Text(label=label, help_text=help_text, required=required, strip=False, max_length=MAX_PASTE, widget=widget)


def _read_price(text: str) -> Fraction:
    return silver_in(read_coins(text)) if text else Fraction(0)


def _only_piece(item: Item) -> Ability | None:
    return item.abilities[0] if [each.section for each in item.abilities] == ["equipment"] else None


def _shown(item: Item) -> dict[str, str]:
    """By field of ItemForm."""
    piece = _only_piece(item)
    return {
        "name": item.name,
        "kind": item.kind,
        "summary": item.summary,
        "suits": ", ".join(item.suits),
        "picture": known(item.picture),
        "price": price_text(piece.price) if piece else "",
        "weight_kg": decimal(piece.weight_kg, 6) if piece else "",
    }


class EditConflictError(RefusedError):
    """Saving would undo what someone else did after the form was opened. `clashes` says what, by field."""

    def __init__(self, clashes: dict[str | None, str]) -> None:
        super().__init__("Nothing is saved yet, as it would undo a newer change. Save again to replace that change.")
        self.clashes = clashes


class ItemForm(forms.Form):
    """Its page sends back what each field held, so only what the GM changed there is applied."""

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
    picture = PictureField()
    price = Parsed(
        _read_price, required=False, max_length=100, widget=forms.TextInput(_ONE_LINE), help_text="Such as 12 silver."
    )
    weight_kg = Exact(label="Weight in kg", required=False, max_length=20)
    text = _write_up(
        "Write-up",
        "It takes the place of what the entry gives; its price, weight and notes stay. Lines under “Suggested” "
        "are optional, and lines under “Choose 6 points” are a choice.",
    )

    version = Text(required=False, widget=forms.HiddenInput)
    editor = Text(required=False, widget=forms.HiddenInput)
    build = Pressed()

    def __init__(self, item: Item, rules: CampaignRules, data: QueryDict | None = None, editor: str = "") -> None:
        """`editor` stands for the state of the item in the editor, and is empty unless it is open there."""
        super().__init__(data, initial=_shown(item) | {"version": item.version(rules.ruleset), "editor": editor})
        self.rules = rules
        self.contents: tuple[Ability, ...] = ()
        self.remarks: tuple[str, ...] = ()
        kinds = [("Templates", template_kinds(rules, [item.kind])), ("Others", list(PLAIN_KINDS.items()))]
        self.fields["kind"].choices = kinds  # type: ignore[attr-defined]
        for name in _shown(item):
            self.fields[name].show_hidden_initial = True

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("text", "").strip():
            try:
                read = read_contents(given["text"], self.rules, name=given.get("name", ""), kind=given.get("kind", ""))
                self.contents, self.remarks = read
            except RefusedError as cause:
                self.add_error("text", f"Nothing was read: {cause}.")

    def applied_to(self, item: Item) -> Item:
        given, changed = self.cleaned_data, self.changed_data
        if not item.id:
            item = replace(item, id=slug(given["name"]), name=given["name"], kind=given["kind"])
        if "kind" in changed:
            item = replace(item, kind=given["kind"])
        if self.contents:
            item = with_write_up(item, self.contents, self.rules.ruleset)
        if "name" in changed:
            item = renamed(item, given["name"], self.rules.ruleset)
        if item.kind == "equipment" and (piece := _only_piece(item)):
            if "price" in changed:
                piece = replace(piece, price=given["price"])
            if "weight_kg" in changed:
                piece = replace(piece, weight_kg=given["weight_kg"] or Fraction(0))
            item = replace(item, abilities=(piece,))
        if "suits" in changed:
            item = replace(item, suits=comma_separated(given["suits"]))
        if "picture" in changed:
            item = replace(item, picture=given["picture"])
        if "summary" in changed:
            item = replace(item, summary=" ".join(given["summary"].split()))
        return item

    def revised(self, item: Item, editor: str) -> Item:
        """`item` and `editor` are as they are now, which may not be as the page showed them."""
        new = self.applied_to(item)
        clashes: dict[str | None, str] = {}
        for name, current in _shown(item).items():
            had, field = self.data.get(self.add_initial_prefix(name), ""), self.fields[name]
            if (
                name in self.changed_data
                and field.has_changed(field.to_python(had), current)
                and current != _shown(new)[name]
            ):
                clashes[name] = f"Since you opened this page, it was changed to “{current}”."
        if (
            self.contents
            and self.cleaned_data["version"] != item.version(self.rules.ruleset)
            and new.version(self.rules.ruleset) != item.version(self.rules.ruleset)
        ):
            clashes["text"] = "Since you opened this page, what the entry gives was changed."
        if editor and editor != self.cleaned_data["editor"] and new.abilities != item.abilities:
            clashes[None] = "Since you opened this page, the entry was worked on in the editor."
        if clashes:
            raise EditConflictError(clashes)
        return new

    def rebased(self, item: Item, editor: str, conflict: EditConflictError) -> "ItemForm":
        """The form as if opened now, with what the GM typed and with what saving it again would undo."""
        data = QueryDict(mutable=True)
        data.update({"text": self.data.get("text", ""), "version": item.version(self.rules.ruleset), "editor": editor})
        for name, current in _shown(item).items():
            data[name] = self.data.get(name, "") if name in self.changed_data else current
            data[self.add_initial_prefix(name)] = current
        form = ItemForm(item, self.rules, data, editor)
        for field, clash in conflict.clashes.items():
            form.add_error(field, clash)
        form.add_error(None, str(conflict))
        return form


class _ReplaceOwnForm(forms.Form):
    over_own = forms.BooleanField(
        label="Also replace my own entries of the same name",
        required=False,
        help_text=_BOTH_KEPT,
    )


class PasteItemsForm(_ReplaceOwnForm):
    text = _write_up("Write-ups", "Each becomes an entry of its own, under the name before its colon.", required=True)
    kind = forms.ChoiceField(
        label="These are",
        required=False,
        choices=[("", "Whatever they say"), ("spell", "Spells and orisons"), ("equipment", "Equipment")],
    )
    add = Pressed()
    field_order = ["text", "kind"]


class LibraryFileForm(_ReplaceOwnForm):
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
        self.fields["over_own"].label = "Also replace my own entries of the same name, my steps and my starting silver"


class SaveAbilitiesForm(_ReplaceOwnForm):
    ability = Strings()
    campaign = OptionalText()
