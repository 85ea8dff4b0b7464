"""Giving, passing and selling treasure."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.campaigns import Once
from builder.forms.fields import Exact, OptionalText, Text, Whole
from builder.forms.parcels import Coins
from builder.models import Character
from builder.operations.tokens import token_for
from builder.operations.treasure.trading import Holder
from rules.build import MAX_COINS

STASH = "stash"
_NOT_CONTENT = ("csrfmiddlewaretoken", "unsent")
_GONE = {"invalid_choice": "One of those has left the campaign. Choose again."}


def key_of(holder: Holder) -> str:
    return str(holder.pk) if holder else STASH


def choices_of(holders: Sequence[Holder]) -> list[tuple[str, str]]:
    return [(key_of(each), str(each or "The Stash")) for each in holders]


class _AmongHolders(Once):
    def __init__(self, heroes: Sequence[Character], data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.holders: dict[str, Holder] = {key_of(each): each for each in (None, *heroes)}

    def offer(self, field: str, holders: Sequence[Holder]) -> None:
        self.fields[field].choices = choices_of(holders)  # type: ignore[attr-defined]

    def submission_token(self) -> str:
        """The same when this form is sent again, and different for anything else from its page."""
        assert isinstance(self.data, QueryDict)
        sent = sorted((name, values) for name, values in self.data.lists() if name not in _NOT_CONTENT)
        return token_for(self.cleaned_data["token"], str(sent))


class GiveForm(_AmongHolders):
    """Goes with a ParcelForm."""

    to = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages=_GONE,
        help_text="With nobody ticked, it all goes to the Stash. Several split the coins, and the items go there.",
    )
    reason = OptionalText(label="Where it came from", max_length=300, help_text="Optional. Whoever gets it sees this.")

    def __init__(self, heroes: Sequence[Character], data: QueryDict | None = None) -> None:
        super().__init__(heroes, data, auto_id="give_%s")
        self.offer("to", heroes)

    def heroes(self) -> list[Character]:
        return [hero for key in self.cleaned_data["to"] if (hero := self.holders[key])]


class PassCoinsForm(_AmongHolders):
    giver = Text(widget=forms.HiddenInput)
    coins = Coins()
    to = forms.MultipleChoiceField(
        widget=forms.CheckboxSelectMultiple,
        error_messages=_GONE | {"required": "Choose who gets them."},
        help_text="Tick several to split the coins evenly.",
    )

    def __init__(self, heroes: Sequence[Character], giver: Holder, data: QueryDict | None = None) -> None:
        super().__init__(heroes, data, auto_id=f"coins_{key_of(giver)}_%s", initial={"giver": key_of(giver)})
        self.offer("to", [each for each in self.holders.values() if each != giver])

    def receivers(self) -> list[Holder]:
        return [self.holders[key] for key in self.cleaned_data["to"]]


class GiverForm(_AmongHolders):
    giver = forms.ChoiceField(error_messages=_GONE)

    def __init__(self, heroes: Sequence[Character], data: QueryDict) -> None:
        super().__init__(heroes, data)
        self.offer("giver", [None, *heroes])

    def chosen(self, field: str) -> Holder:
        return self.holders[self.cleaned_data[field]]


class PieceForm(GiverForm):
    """What each button beside a piece of equipment sends."""

    do = forms.ChoiceField(choices=[(each, each) for each in ("pass", "sell", "remove")])
    piece = Text(max_length=100)
    count = Whole("How many", 1, error_messages=dict.fromkeys(("required", "invalid", "min_value"), "Say how many."))
    to = forms.ChoiceField(required=False, error_messages=_GONE)
    offer_seen = Exact(required=False, most=MAX_COINS)

    def __init__(self, heroes: Sequence[Character], data: QueryDict) -> None:
        super().__init__(heroes, data)
        self.offer("to", [None, *heroes])

    def clean(self) -> None:
        if self.cleaned_data.get("do") == "pass" and self.cleaned_data.get("to") == "":
            raise forms.ValidationError("Choose who gets it.")


class SaleForm(forms.Form):
    percent = forms.IntegerField(
        label="Per cent of its price", min_value=0, max_value=100, help_text="At 0, nothing can be sold."
    )
