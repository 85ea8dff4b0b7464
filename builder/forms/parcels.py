"""The form for a parcel of treasure: coins as they are typed, and items picked from the library."""

from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.fields import Parsed, Rows, Whole
from builder.forms.shortlists import Shortlist
from builder.models import Campaign
from builder.queries.libraries import campaign_library
from rules.build import Purse
from rules.effects.equipment.coins import read_coins
from rules.effects.equipment.gear import shelf_of
from rules.treasure import Lot, Parcel
from rules.treasure.parcels import MAX_LOTS, can_be_given

_SHELVES = {
    "weapon": "Weapons",
    "armour": "Armour",
    "gear": "Gear",
    "changed": "No longer equipment",
    "removed": "No longer in the library",
}
_SPARE_ROWS = 8
_MOST_ON_A_SHELF = 100  # more than the starter library has, which a GM browses


class Coins(Parsed):
    """Its value is a Purse."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": "off", "placeholder": "300 silver, or 2 gp 5 sp"})
        super().__init__(lambda text: read_coins(text) if text else Purse(), label="Coins", widget=widget, **options)


class LotForm(forms.Form):
    item = forms.ChoiceField(
        required=False, error_messages={"invalid_choice": "That is no longer in the library. Pick another."}
    )
    count = Whole("How many", 1, required=False, initial=1)

    def __init__(self, *, choices: list[Any], asked: QueryDict | None, **options: Any) -> None:
        super().__init__(**options)
        self.fields["item"].widget = Shortlist("the equipment", asked, most=_MOST_ON_A_SHELF)
        self.fields["item"].choices = choices  # type: ignore[attr-defined]


_Lots = forms.formset_factory(LotForm, Rows, extra=_SPARE_ROWS, max_num=MAX_LOTS, absolute_max=MAX_LOTS)


def _shelves(campaign: Campaign, parcel: Parcel) -> dict[str, dict[str, str]]:
    """On each shelf, the names of the items by their ids, the newest first."""
    catalogue, library = campaign.rules.ruleset, campaign_library(campaign)
    shelves: dict[str, dict[str, str]] = {shelf: {} for shelf in _SHELVES}
    for item in reversed(list(library.values())):
        if can_be_given(item, catalogue):
            shelves[shelf_of(item.entries(catalogue)[0].ability, catalogue)][item.id] = item.name
    # What the parcel holds must stay on offer, or saving the form would drop it.
    for lot in parcel.lots:
        if lot.item not in library:
            shelves["removed"][lot.item] = lot.name
        elif not can_be_given(library[lot.item], catalogue):
            shelves["changed"][lot.item] = lot.name
    return shelves


class ParcelForm(forms.Form):
    """It is drawn inside another form's element, and may be left empty."""

    prefix = "parcel"
    template_name = "treasure/parcel_form.html"

    coins = Coins(required=False)

    def __init__(
        self,
        campaign: Campaign,
        data: QueryDict | None = None,
        parcel: Parcel | None = None,
        asked: QueryDict | None = None,
    ) -> None:
        parcel = parcel or Parcel()
        super().__init__(data, initial={"coins": str(parcel.coins)})
        shelves = _shelves(campaign, parcel)
        self._names = {key: name for names in shelves.values() for key, name in names.items()}
        groups = [(_SHELVES[shelf], list(names.items())) for shelf, names in shelves.items() if names]
        saved = [{"item": lot.item, "count": lot.count} for lot in parcel.lots]
        self.lots = _Lots(data, saved=saved, prefix=f"{self.prefix}-lots")
        self.lots.form_kwargs = {"choices": [("", "None"), *groups], "asked": asked}

    def is_valid(self) -> bool:
        return super().is_valid() and self.lots.is_valid()

    def parcel(self) -> Parcel:
        rows = (row.cleaned_data for row in self.lots if row.cleaned_data.get("item"))
        lots = (Lot(item=row["item"], name=self._names[row["item"]], count=row["count"] or 1) for row in rows)
        return Parcel(coins=self.cleaned_data["coins"], lots=tuple(lots))
