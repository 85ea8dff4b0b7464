"""The forms of one magic system."""

import re
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.fields import MAX_NOTE, OptionalText, Text, Whole
from builder.forms.house_rules.base import HouseRuleForm
from rules.campaign import PRIMARIES, CampaignRules
from rules.campaign.house_entries import new_house_key
from rules.campaign.magic import MAX_SYSTEMS, MagicSystem, Requirement, system_with_key, with_system
from rules.campaign.magic_needs import Named, named_by, retired_keys
from rules.catalogue import Catalogue, Entry
from rules.catalogue.effects.actions import RequiredRollEffect
from rules.catalogue.search import folded_singular
from rules.core.fields import MAX_MODIFIERS

_SEPARATORS = (r"[\n;]", r",", r"(?i)\s(?:and|&)\s")
_OR = r"(?i)\sor\s|/"
_CEILINGS = [("", "None"), ("skill", "Follows the Skill"), ("flat", "The same for everyone")]
_NEW = {"skill": "power-skill", "skill_subject": "Magic", "needs_roll": True}


def _options_by_name(entries: list[Entry]) -> dict[str, Named]:
    """As `Focus (OAF)`, or as plain `OAF` where the option's name is an abbreviation."""
    found: dict[str, Named] = {}
    for entry in (each for each in entries if not each.banded):
        for option in entry.options_by_key.values():
            named = Named(entry, option)
            found |= {folded_singular(entry.name + name): named for name in (option.name, option.key, *option.also)}
            if len(option.name) > 2 and option.name.isupper():
                found[folded_singular(option.name)] = named
    return found


def _as_typed(named: Named) -> str:
    """An option goes by its key where another has the same name."""
    if named.option:
        names = [folded_singular(each.name) for each in named.entry.options]
        if names.count(folded_singular(named.option.name)) > 1:
            return f"{named.entry.name} ({named.option.key})"
    return named.name


class ModifierGroups(OptionalText):
    """`Gestures, Incantations or Focus`. Its value has a tuple of keys for each group that `or` joins."""

    catalogue: Catalogue  # set by the form, which knows the campaign

    def __init__(self, label: str, help_text: str) -> None:
        widget = forms.Textarea(attrs={"rows": 2})
        super().__init__(label=label, help_text=help_text, max_length=MAX_NOTE, widget=widget)

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, tuple):
            return value
        groups = [" or ".join(map(_as_typed, named_by(keys, self.catalogue))) for keys in value]
        return ("\n" if any("," in each for each in groups) else ", ").join(filter(None, groups))

    def clean(self, value: Any) -> tuple[tuple[str, ...], ...]:
        entries = [each for each in self.catalogue.modifiers.values() if not each.custom]
        known = _options_by_name(entries)
        for entry in entries:
            known |= {folded_singular(name): Named(entry) for name in entry.also if folded_singular(name) not in known}
        known |= {folded_singular(each.name): Named(each) for each in entries}

        def split(texts: list[str], pattern: str) -> list[str]:
            # A name may itself hold a comma or an `or`.
            pieces: list[str] = []
            for text in texts:
                pieces += [text] if folded_singular(text) in known else re.split(pattern, text)
            return [each.strip() for each in pieces if folded_singular(each)]

        def key_of(name: str) -> str:
            if entry := known.get(folded_singular(name)):
                return entry.key
            near = get_close_matches(folded_singular(name), known, 1)
            hint = f" Did you mean {known[near[0]].name}?" if near else ""
            raise forms.ValidationError(f"There is no Advantage or Limitation “{name[:60]}”.{hint}")

        texts = [super().clean(value)]
        for pattern in _SEPARATORS:
            texts = split(texts, pattern)
        groups = [split([text], _OR) for text in texts]
        if sum(map(len, groups)) > MAX_MODIFIERS:
            raise forms.ValidationError(f"List at most {MAX_MODIFIERS}.")
        return tuple(dict.fromkeys(tuple(dict.fromkeys(map(key_of, names))) for names in groups))


class SystemForm(HouseRuleForm):
    key = Text(max_length=100, widget=forms.HiddenInput)

    def subject(self, rules: CampaignRules) -> MagicSystem | None:
        return system_with_key(rules.magic_systems, self["key"].value() or "")


class RemoveSystemForm(SystemForm):
    def applied_to(self, rules: CampaignRules) -> CampaignRules:
        kept = tuple(each for each in rules.magic_systems if each.key != self.cleaned_data["key"])
        return replace(rules, magic_systems=kept)


class MagicSystemForm(SystemForm):
    name = Text(label="Name", max_length=100, help_text="Such as Wizardry or Rune Magic.")
    divisor = Whole("Divide spell costs by", 1, required=False)
    skill = forms.ChoiceField(label="Casting Skill", required=False)
    skill_subject = OptionalText(
        label="Its subject", max_length=100, help_text="For Power, KS and the like: the Magic in “Power: Magic”."
    )
    characteristic = forms.ChoiceField(
        label="A new caster rolls it on",
        required=False,
        choices=[("", "The Skill’s default"), *((key, key.upper()) for key in PRIMARIES)],
    )
    needs_roll = forms.BooleanField(label="Every spell needs a roll on this Skill", required=False)
    required = ModifierGroups(
        "Every spell must take",
        "Such as “Gestures, Incantations”. For a choice, write “Gestures or Focus”; for one option, “Focus (OAF)”.",
    )
    forbidden = ModifierGroups("No spell may take", "Such as “Charges, Reduced Endurance”.")
    talent = forms.ChoiceField(label="Talent or Perk that casters need", required=False)
    ceiling_kind = forms.ChoiceField(label="Ceiling on Active Points", required=False, choices=_CEILINGS)
    ceiling = Whole(
        "Active Points",
        1,
        required=False,
        help_text="If it follows the Skill, this many for each point of the roll: 4 allows 48 at 12-.",
    )

    def __init__(self, data: QueryDict | None, rules: CampaignRules, system: MagicSystem | None) -> None:
        super().__init__(data, initial=_initial(system) if system else _NEW | {"key": new_house_key()})
        self._rules = rules
        fields: dict[str, Any] = self.fields
        fields["required"].catalogue = fields["forbidden"].catalogue = rules.ruleset
        hidden = retired_keys(rules) - ({system.skill, system.talent} if system else set())
        offered = [each for each in rules.ruleset.abilities.values() if not each.custom and each.key not in hidden]
        fields["skill"].choices = _choices([each for each in offered if each.kind == "skill" and each.roll])
        fields["talent"].choices = _choices([each for each in offered if each.kind in ("talent", "perk")])
        divisor = fields["divisor"]
        divisor.help_text = f"3 makes spells cost a third. Empty follows the Rules page: {rules.spell_divisor}."

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        others = [each for each in self._rules.magic_systems if each.key != self["key"].value()]
        if any(each.name.casefold() == name.casefold() for each in others):
            raise forms.ValidationError(f"There is a magic system called {name} already.")
        if len(others) >= MAX_SYSTEMS:
            raise forms.ValidationError(f"A campaign has at most {MAX_SYSTEMS} magic systems.")
        return name

    def clean(self) -> dict[str, Any]:
        given, catalogue = self.cleaned_data, self._rules.ruleset
        if self.errors:
            return given
        skill, required = catalogue.abilities.get(given["skill"]), given["required"]
        if skill and skill.subject and not given["skill_subject"]:
            self.add_error("skill_subject", f"{skill.name} needs a subject, such as Magic.")
        if given["ceiling_kind"] == "skill" and not skill:
            self.add_error("ceiling_kind", "Pick a casting Skill for the ceiling to follow.")
        if given.get("ceiling_kind") and not given["ceiling"]:
            self.add_error("ceiling", "Give the Active Points.")
        elif given["ceiling"] and given.get("ceiling_kind") == "":
            self.add_error("ceiling_kind", "Pick the kind of ceiling, or empty its Active Points.")
        # Requires A Roll, listed by itself, means the casting roll.
        rolls = [(key,) for key, entry in catalogue.modifiers.items() if entry.effect(RequiredRollEffect)]
        if skill:
            given["needs_roll"] |= any(each in required for each in rolls)
            given["required"] = tuple(each for each in required if each not in rolls)
        given["forbidden"] = tuple(dict.fromkeys(key for keys in given["forbidden"] for key in keys))
        needed = (*required, *(rolls if skill and given["needs_roll"] else ()))
        wanted = named_by((key for keys in needed for key in keys), catalogue)
        if both := [each for each in wanted if each.key in given["forbidden"] or each.entry.key in given["forbidden"]]:
            self.add_error("forbidden", f"{both[0].name} cannot be both required and forbidden.")
        return given

    def applied_to(self, rules: CampaignRules) -> CampaignRules:
        given, old = self.cleaned_data, self.subject(rules)
        skill = self._rules.ruleset.abilities.get(given["skill"])
        system = MagicSystem(
            key=given["key"],
            name=given["name"],
            unofficial=bool(old and old.unofficial),
            skill=given["skill"],
            subject=" ".join(given["skill_subject"].split()) if skill and skill.subject else "",
            characteristic=given["characteristic"] if skill and given["characteristic"] in skill.rolls else "",
            needs_roll=bool(skill) and given["needs_roll"],
            divisor=given["divisor"],
            required=tuple(map(Requirement, given["required"])),
            forbidden=given["forbidden"],
            talent=given["talent"],
            ceiling=given["ceiling"],
            ceiling_follows_skill=given["ceiling_kind"] == "skill",
        )
        return replace(rules, magic_systems=with_system(rules.magic_systems, system))


def _choices(entries: list[Entry]) -> list[tuple[str, str]]:
    return [("", "None"), *((each.key, each.name) for each in sorted(entries, key=lambda each: each.name))]


def _initial(system: MagicSystem) -> dict[str, Any]:
    kind = "skill" if system.ceiling_follows_skill else "flat"
    return vars(system) | {
        "skill_subject": system.subject,
        "required": tuple(each.any_of for each in system.required),
        "forbidden": tuple((key,) for key in system.forbidden),
        "ceiling_kind": kind if system.ceiling else "",
    }
