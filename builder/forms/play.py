"""What the table's small forms send, and the figures of a foe."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TypeVar

from django import forms
from django.http import QueryDict

from builder.forms.fields import Whole
from builder.operations.play.rolling import RollOptions
from rules.core.fields import MAX_LEVELS, MAX_LINE, RefusedError, printable
from rules.core.numbers import read_number

Choice = TypeVar("Choice", bound=str)


@dataclass(frozen=True)
class Sent:
    """One press of a button. A field that cannot be taken raises RefusedError."""

    data: QueryDict

    def text(self, name: str) -> str:
        if len(text := printable(self.data.get(name, "")).strip()) > MAX_LINE:
            raise RefusedError(f"That is longer than {MAX_LINE:,} characters.")
        return text

    def switch(self, name: str) -> bool:
        return bool(self.text(name))

    def choice(self, name: str, offered: Collection[Choice]) -> Choice:
        for each in offered:
            if each == self.text(name):
                return each
        raise RefusedError("That is not one of the choices. Reload the page and try again.")

    def whole(self, name: str, label: str, blank: int | None = 0, least: int = -MAX_LEVELS) -> int:
        """`blank` is what an empty field means; None if it must be filled in."""
        if not (text := self.text(name)):
            if blank is None:
                raise RefusedError(f"{label} is missing: type a number.")
            return blank
        try:
            number = read_number(text)
        except ValueError as error:
            raise RefusedError(f"{label}: {error}.") from None
        if number.denominator != 1 or not least <= number <= MAX_LEVELS:
            raise RefusedError(f"{label} must be a whole number from {least:,} to {MAX_LEVELS:,}.")
        return int(number)

    @property
    def moment(self) -> int | None:
        """Of the fight, as the sender's screen showed it."""
        text = self.text("moment")[:12]
        return int(text) if text.isdecimal() else None

    @property
    def manner(self) -> RollOptions:
        stance, _, against = self.text("contest").partition(":")
        return RollOptions(
            real=self.text("real"),
            modifier=self.whole("modifier", "The modifier"),
            extra_dc=self.whole("extra_dc", "Extra DC"),
            dcv=self.whole("dcv", "DCV"),
            secret=self.switch("secret"),
            ally=self.switch("ally"),
            against=against,
            passive=stance == "resist",
            reserve=self.text("reserve"),
        )


class FoeForm(forms.Form):
    dcv = Whole("DCV", initial=5)
    pd = Whole("PD", initial=8)
    ed = Whole("ED", initial=8)
    resistant = Whole("Resistant", initial=3)
    con = Whole("CON", initial=13)
    dmcv = Whole("DMCV", initial=3)
    mental = Whole("Mental Defense", initial=0)
