"""What is posted to use a Power, prepare spells, impose a condition or let time pass."""

from typing import get_args

from django import forms
from django.http import QueryDict

from builder.forms.fields import Strings, cleaned
from builder.forms.play.table import NOT_A_CHOICE, Number, ShortText
from rules.catalogue.effects.using import CombatValueShare
from rules.core.time_chart import UNITS
from rules.play import Use
from rules.play.lasting.states import CHANGEABLE

_REAL = "real-"
SPANS = {"Segment": 1} | dict(reversed(UNITS.items()))


def real_field(roll: str) -> str:
    """The name of the field for the real dice of that roll."""
    return _REAL + roll.replace(" ", "-")


class RealDiceForm(forms.Form):
    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.fields = {name: ShortText() for name in data if name.startswith(_REAL)}

    def typed(self) -> dict[str, str]:
        """By the name of the roll."""
        return {name.removeprefix(_REAL).replace("-", " "): text for name, text in cleaned(self).items() if text}


def _one_of(values: list[str], *, required: bool = True) -> forms.ChoiceField:
    errors = {"required": NOT_A_CHOICE, "invalid_choice": NOT_A_CHOICE}
    return forms.ChoiceField(choices=[(each, each) for each in values], required=required, error_messages=errors)


class UseForm(forms.Form):
    power = ShortText()
    target = Strings()
    points = Number("The points", default=0, least=0)
    make_room = forms.BooleanField(required=False)
    reserve = ShortText()
    modifier = Number("The modifier", default=0)
    no_roll = forms.BooleanField(required=False)
    words = ShortText()
    adjusting = Strings()
    sheet = ShortText()

    def use(self) -> Use:
        given = cleaned(self)
        return Use(
            power=given["power"],
            targets=tuple(filter(None, given["target"])),
            points=given["points"] or None,
            make_room=given["make_room"],
            reserve=given["reserve"],
            modifier=given["modifier"],
            no_roll=given["no_roll"],
            words=given["words"],
            sheet=given["sheet"],
            adjusting=tuple(given["adjusting"]),
        )


class KeyForm(forms.Form):
    """Names a Power, a supply, a foe or a piece of equipment."""

    key = ShortText()


class CalledForm(forms.Form):
    key = Number("The creature")


class KeepingInPlayForm(KeyForm):
    keeping = ShortText()


class RefillingForm(KeyForm):
    refilling = forms.BooleanField(required=False)


class PoolForm(KeyForm):
    slot = Strings()
    name = ShortText()


class EffectForm(forms.Form):
    effect = Number("The effect")


class EffectCorrectionForm(EffectForm):
    what = ShortText()
    amount = Number("The new value")


class TimeForm(forms.Form):
    times = Number("The length of time", default=1, least=1)
    span = _one_of(list(SPANS))

    def seconds(self) -> int:
        given = cleaned(self)
        return int(given["times"] * SPANS[given["span"]])


class ConditionForm(forms.Form):
    name = ShortText()
    figure = _one_of(list(CHANGEABLE), required=False)
    amount = Number("The change", default=0)
    ocv = _one_of(list(get_args(CombatValueShare)), required=False)
    dcv = _one_of(list(get_args(CombatValueShare)), required=False)
    times = Number("The length of time", default=0, least=0)
    span = _one_of(list(SPANS), required=False)

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("amount") and not given.get("figure"):
            raise forms.ValidationError("Choose the figure that it changes.")
