"""The form of a house Talent or Perk."""

from fractions import Fraction
from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.catalogue_names import Names
from builder.forms.fields import Exact, Whole
from builder.forms.house_rules.entries import EntryForm
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import characteristic_names
from rules.campaign.house_entries import HouseEntry, HouseTalent
from rules.campaign.talent_effects import MAX_AMOUNT, MAX_SKILLS, TalentEffect
from rules.wording.house_rules import ATTACK_NAMES, DEFENSE_NAMES

_EFFECTS = [
    ("", "Only what the words say"),
    ("dc", "Damage Classes"),
    ("ocv", "OCV with some attacks"),
    ("levels", "Combat Skill Levels"),
    ("skills", "A bonus to Skills"),
    ("perception", "A bonus to Perception"),
    ("characteristic", "A Characteristic, or movement"),
    ("defense", "A defense"),
    ("initiative", "DEX to act first"),
]


class TalentForm(EntryForm):
    kind = forms.ChoiceField(label="Kind", choices=[("talent", "Talent"), ("perk", "Perk")])
    per_level = Exact(label="Cost of a level", max_length=20)
    most_levels = Whole("Most levels", 1, required=False, initial=1, help_text="Empty for no limit.")
    base = Exact(label="Further cost, paid once", max_length=20, required=False)
    effect = forms.ChoiceField(label="Each level gives", required=False, choices=_EFFECTS)
    amount = forms.IntegerField(label="How much", min_value=1, max_value=MAX_AMOUNT, required=False, initial=1)
    attacks = forms.ChoiceField(
        label="With", required=False, choices=[("", "the attacks that the player picks"), *ATTACK_NAMES.items()]
    )
    skills = Names("To these Skills", "By name, with commas between. Leave it empty for the player to pick.", "skill")
    characteristic = forms.ChoiceField(label="Characteristic", required=False)
    defense = forms.ChoiceField(label="Defense", required=False, choices=list(DEFENSE_NAMES.items()))

    def __init__(self, data: QueryDict | None, rules: CampaignRules, entry: HouseTalent | None) -> None:
        super().__init__(data, rules, entry)
        fields: dict[str, Any] = self.fields
        fields["skills"].catalogue = rules.ruleset
        fields["characteristic"].choices = list(characteristic_names(rules).items())

    def initial_of(self, entry: HouseTalent) -> dict[str, Any]:
        effect = vars(entry.effect) if entry.effect else {}
        return effect | vars(entry) | {"effect": effect.get("kind", ""), "base": entry.base or None}

    def clean_skills(self) -> tuple[str, ...]:
        keys = tuple(dict.fromkeys(self.cleaned_data["skills"]))
        if len(keys) > MAX_SKILLS:
            raise forms.ValidationError(f"List at most {MAX_SKILLS}.")
        for entry in (self.rules.ruleset.abilities[key] for key in keys):
            if not entry.roll:
                raise forms.ValidationError(f"{entry.name} has no roll to add to.")
        return keys

    def _effect(self) -> TalentEffect | None:
        given, kind = self.cleaned_data, self.cleaned_data["effect"]
        if not kind:
            return None
        # A field that is hidden for this kind of effect may still hold an earlier choice.
        detail = "attacks" if kind in ("dc", "ocv", "levels") else kind
        return TalentEffect(
            kind=kind, amount=given["amount"] or 1, **({detail: given[detail]} if given.get(detail) else {})
        )

    def entry(self, old: HouseEntry | None, **shared: Any) -> HouseTalent:
        own = {name: self.cleaned_data[name] for name in ("kind", "per_level", "most_levels")}
        return HouseTalent(**shared, **own, base=self.cleaned_data["base"] or Fraction(0), effect=self._effect())
