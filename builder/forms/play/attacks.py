"""What is posted for an attack, its damage, a defense and a Presence Attack."""

import re
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.fields import Strings, cleaned
from builder.forms.play.steps import UseForm
from builder.forms.play.table import NOT_A_CHOICE, LogEntryForm, Number, ShortText
from builder.operations.play.attacking import DamageOptions
from rules.effects.attacks.choice import THROWN, AttackChoice, LevelSplit
from rules.effects.attacks.faults import LISTS
from rules.effects.attacks.maneuvers import STRIKE
from rules.effects.attacks.options import MOST_ATTACKS, MOST_METRES, MOST_VELOCITY
from rules.effects.attacks.placed_shots import aims
from rules.play import Use
from rules.play.choosing import USUAL_RANGE, ChosenAttack
from rules.play.tactics import Tactics

_DISTANCE = "distance-"
_AS_POSTED = ("metres", "velocity", "attacks", "shots", "sprayed", "aim", "off_hand", "push", "set", "brace", "carried")


def split_value(split: LevelSplit) -> str:
    return f"{split.ocv} {split.dcv} {split.dc}"


class ChoiceForm(forms.Form):
    who = ShortText()
    attack = ShortText()  # as `AttackChoice.key`
    drawn_for = ShortText()  # the attack whose controls were on the page; they are ignored once another is picked
    maneuver = ShortText()
    split = ShortText()
    metres = Number("The range", default=0, least=0)
    velocity = Number("The velocity", default=0, least=0)
    attacks = Number("The number of attacks", default=1, least=1)
    shots = Number("The number of shots", default=1, least=1)
    sprayed = Number("The distance sprayed", default=0, least=0)
    aim = ShortText()
    off_hand = ShortText()
    carried = forms.BooleanField(required=False)
    push = Number("Pushing", default=0, least=0)
    strength = Number("STR", default=0, least=0)
    dice = Number("The number of dice", default=0, least=0)
    set = forms.BooleanField(required=False)
    brace = forms.BooleanField(required=False)
    no_shield = forms.BooleanField(required=False)
    talents = Strings()
    range_levels = Strings()
    aim_levels = Strings()
    advantages = Strings()
    linked = Strings()

    def clean_split(self) -> LevelSplit:
        if not (found := re.fullmatch(r"(\d{1,6}) (\d{1,6}) (\d{1,6})", self.cleaned_data["split"] or "0 0 0")):
            raise forms.ValidationError(NOT_A_CHOICE)
        return LevelSplit(ocv=int(found[1]), dcv=int(found[2]), dc=int(found[3]))

    def pick(self) -> ChosenAttack:
        return self._pick(cleaned(self))

    def picking(self) -> tuple[str, ChosenAttack]:
        """Whose it is, and what is picked so far. A field that cannot be read is left at its default."""
        self.is_valid()
        return self.cleaned_data.get("who", ""), self._pick(self.cleaned_data)

    def _pick(self, given: dict[str, Any]) -> ChosenAttack:
        key = given.get("attack", "")
        attack, thrown = key.removesuffix(f" {THROWN}"), key.endswith(f" {THROWN}")
        if not key or key != given.get("drawn_for"):
            return ChosenAttack(attack, thrown)
        details: dict[str, Any] = {name: given[name] for name in _AS_POSTED if name in given}
        details |= {name: tuple(given[name]) for name in LISTS}
        choice = AttackChoice(
            attack=attack,
            thrown=thrown,
            maneuver=given.get("maneuver") or STRIKE,
            levels=given.get("split", LevelSplit()),
            shield=not given["no_shield"],
            strength=given.get("strength") or None,
            dice=given.get("dice") or None,
            **details,
        )
        return ChosenAttack(attack, thrown, choice)


class AreaForm(forms.Form):
    """Who is in an area, and how far each is from the middle of an Explosion."""

    target = Strings()

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        for name in (name for name in data if name.startswith(_DISTANCE)):
            self.fields[name] = Number("The distance from the middle", default=0, least=0)

    def targets(self) -> tuple[str, ...]:
        return tuple(filter(None, cleaned(self)["target"]))

    def distances(self) -> dict[str, int]:
        return {each: metres for each in self.targets() if (metres := cleaned(self).get(_DISTANCE + each))}


class AttackUseForm(UseForm):
    to_hit = Number("The modifier to hit", default=0)
    extra_dc = Number("Extra DC", default=0)
    level = Number("The level declared", default=0, least=0)
    then = Strings()

    def use(self) -> Use:
        given = cleaned(self)
        return replace(
            super().use(),
            to_hit=given["to_hit"],
            extra_dc=given["extra_dc"],
            level=given["level"],
            then=tuple(given["then"]),
        )


class DamageForm(forms.Form):
    real = ShortText()
    location = ShortText()
    special = Number("The defense", default=0, least=0)
    knockback = Strings()
    condition = Strings()
    stays_put = forms.BooleanField(required=False)

    def options(self) -> DamageOptions:
        given = cleaned(self)
        return DamageOptions(
            real=given["real"],
            location=given["location"],
            special=given["special"],
            knockback=tuple(given["knockback"]),
            conditions=tuple(given["condition"]),
            stays_put=given["stays_put"],
        )


class SheetDamageForm(LogEntryForm, DamageForm):
    pass


class RulingsForm(forms.Form):
    asked = Strings()
    met = Strings()


class DiveForm(forms.Form):
    metres = Number("The length of the dive", least=1)


class PresenceForm(forms.Form):
    target = Strings()
    bystander = Strings()
    extra = Number("The extra dice", default=0)


class TacticsForm(forms.Form):
    """How the attacks in the odds are made."""

    maneuver = forms.ChoiceField(required=False)
    levels_to = forms.ChoiceField(
        label="Levels go to", required=False, choices=[("ocv", "OCV"), ("dc", "Damage"), ("none", "Neither")]
    )
    metres = forms.IntegerField(label="Range, m", required=False, min_value=0, max_value=MOST_METRES)
    velocity = forms.IntegerField(label="Velocity, m", required=False, min_value=0, max_value=MOST_VELOCITY)
    aim = forms.ChoiceField(
        label="Placed shot", required=False, choices=[("", "None"), *((each, each) for each in aims())]
    )
    attacks = forms.IntegerField(label="Attacks a Phase", required=False, min_value=1, max_value=MOST_ATTACKS)
    two_weapons = forms.TypedChoiceField(
        label="Two weapons", required=False, coerce=bool, choices=[("", "No"), ("yes", "With the Skill")]
    )
    sprayed = forms.IntegerField(label="Spray across, m", required=False, min_value=0, max_value=MOST_METRES)
    _RARE = ("aim", "attacks", "two_weapons", "sprayed")

    def __init__(self, maneuvers: dict[str, str], data: QueryDict) -> None:
        super().__init__(data, auto_id="odds-%s")
        self.fields["maneuver"] = forms.ChoiceField(required=False, choices=list(maneuvers.items()))
        self.fields["metres"].widget.attrs["placeholder"] = USUAL_RANGE
        self.fields["velocity"].widget.attrs["placeholder"] = 0

    def usual(self) -> list[forms.BoundField]:
        return [each for each in self if each.name not in self._RARE]

    def rare(self) -> list[forms.BoundField]:
        return [self[name] for name in self._RARE]

    def tactics(self) -> Tactics:
        """What is empty or cannot be read is left at its default."""
        self.is_valid()
        return Tactics(**{name: value for name, value in self.cleaned_data.items() if value not in ("", None)})
