"""What the buttons at the table post, and the figures of a foe."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.fields import Clipped, OptionalText, Strings, Whole, cleaned
from builder.models import Character
from builder.operations.play.companions import CompanionChoices
from builder.operations.play.rolling import RollOptions
from rules import play
from rules.core.fields import MAX_LEVELS, MAX_LINE
from rules.core.numbers import read_number

NOT_A_CHOICE = "That is not one of the choices. Reload the page and try again."


class ShortText(OptionalText):
    def __init__(self) -> None:
        too_long = f"That is longer than {MAX_LINE:,} characters."
        super().__init__(max_length=MAX_LINE, error_messages={"max_length": too_long})


class Number(ShortText):
    """A whole number. Its errors name it, as they are shown apart from it. With no default, it must be filled in."""

    def __init__(self, name: str, default: int | None = None, least: int = -MAX_LEVELS) -> None:
        super().__init__()
        self.label, self.default, self.least = name, default, least

    def clean(self, value: Any) -> int:
        if not (text := super().clean(value)):
            if self.default is None:
                raise forms.ValidationError(f"{self.label} is missing: type a number.")
            return self.default
        try:
            number = read_number(text)
        except ValueError as error:
            raise forms.ValidationError(f"{self.label}: {error}.") from None
        if number.denominator != 1 or not self.least <= number <= MAX_LEVELS:
            raise forms.ValidationError(f"{self.label} must be a whole number from {self.least:,} to {MAX_LEVELS:,}.")
        return int(number)


class ButtonForm(forms.Form):
    """What every button posts."""

    do = ShortText()
    token = Clipped(64)
    moment = Clipped(12)

    def clean_moment(self) -> int | None:
        """The moment of the fight that the sender's screen showed."""
        text = self.cleaned_data["moment"]
        return int(text) if text.isdecimal() else None


class CombatantForm(forms.Form):
    who = ShortText()


class CopyForm(forms.Form):
    """In the address of a play view, when that stands for one of its copies, or for one of a group of companions."""

    copy = Clipped(100)


class LogEntryForm(forms.Form):
    entry = ShortText()


class RollOptionsForm(forms.Form):
    real = ShortText()
    modifier = Number("The modifier", default=0)
    extra_dc = Number("Extra DC", default=0)
    secret = forms.BooleanField(required=False)
    ally = forms.BooleanField(required=False)
    contest = ShortText()

    def options(self) -> RollOptions:
        given = cleaned(self)
        stance, _, against = given["contest"].partition(":")
        return RollOptions(
            real=given["real"],
            modifier=given["modifier"],
            extra_dc=given["extra_dc"],
            secret=given["secret"],
            ally=given["ally"],
            against=against,
            passive=stance == "resist",
        )


class DiceForm(RollOptionsForm):
    dice = ShortText()
    boost = ShortText()


class SheetRollForm(RollOptionsForm):
    attack = ShortText()
    roll = ShortText()
    levels = Strings()


class ActionForm(CombatantForm):
    end = Number("END", default=0, least=0)
    dcv = Number("DCV", default=0)


class AdjustmentForm(forms.Form):
    how = ShortText()


class AmountForm(forms.Form):
    what = ShortText()
    amount = Number("The amount")


class CorrectionForm(CombatantForm):
    what = ShortText()
    amount = Number("The new value")


class EntrantsForm(forms.Form):
    """How many of each character join the fight, and on which side the NPCs are."""

    side = ShortText()
    offered = Strings()
    with_keeper = Strings()
    alone = Strings()

    def __init__(self, characters: Mapping[str, Character], data: QueryDict) -> None:
        super().__init__(data)
        self.characters = {key: each for key, each in characters.items() if f"copies-{key}" in data}
        for key, character in self.characters.items():
            self.fields[f"copies-{key}"] = Number(f"The number of {character}", default=0, least=0)

    def companions(self) -> CompanionChoices:
        given = cleaned(self)
        return CompanionChoices({ref: ref in given["with_keeper"] for ref in given["offered"]}, tuple(given["alone"]))

    def copies(self) -> dict[int, int]:
        """By the character's pk."""
        given = cleaned(self)
        return {character.pk: given[f"copies-{key}"] for key, character in self.characters.items()}


class GoToForm(forms.Form):
    turn = Number("The Turn")
    segment = Number("The Segment")


class FightOptionsForm(forms.Form):
    hit_locations = forms.BooleanField(required=False)
    knockback = forms.BooleanField(required=False)


class PresentForm(forms.Form):
    present = Strings()


class PlayCardForm(forms.Form):
    card = ShortText()
    on = ShortText()
    choice = ShortText()


class PickCardForm(forms.Form):
    story = ShortText()
    rules = ShortText()


class DiscardForm(forms.Form):
    card = Strings()


class CardNamesForm(forms.Form):
    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        for key in play.effects({}):
            self.fields[key] = OptionalText()


class FoeForm(forms.Form):
    dcv = Whole("DCV", initial=5)
    pd = Whole("PD", initial=8)
    ed = Whole("ED", initial=8)
    resistant = Whole("Resistant", initial=3)
    con = Whole("CON", initial=13)
    dmcv = Whole("DMCV", initial=3)
    mental = Whole("Mental Defense", initial=0)
