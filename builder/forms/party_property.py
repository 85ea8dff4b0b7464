"""Beginning a vehicle or a base of the party's, its terms, and a share in it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.fields import Clipped, OptionalText, Pressed, Upload, Whole
from builder.forms.starting import StartForm
from builder.models import Campaign, Character, PartyProperty
from builder.models.campaigns import new_token
from builder.operations.characters import as_file
from builder.queries.approval import ApprovalStatus
from builder.queries.campaigns import party_characters
from builder.transfer.files import read_one_character, with_safe_portraits
from rules.build import Build
from rules.build.companions import throughout
from rules.campaign.fresh_builds import fresh_build
from rules.catalogue.sheet_kinds import kind_of, sheet_kinds
from rules.core.fields import MAX_LEVELS
from rules.costs.base import POINTS_PER_COST
from rules.formats.carrying import carried_over
from rules.formats.file import CharacterFile, Reading

_NEEDED = {"npc": "Choose one of the NPCs.", "file": "Choose a file."}
_FROM_GM = "Points from the GM"
_FROM_GM_HELP = "No hero pays for these. Give them for what was bought with money, or won."


def _without_gm_notes(build: Build) -> Build:
    return replace(build, profile=replace(build.profile, tactics="", campaign_use="", notes=()))


class NewPropertyForm(StartForm):
    """`start` is the button that was pressed: a kind of sheet, or the name of the field to read."""

    needed = _NEEDED
    name = OptionalText(max_length=200, widget=forms.TextInput({"autocomplete": "off"}))
    from_gm = Whole(_FROM_GM, required=False, help_text=_FROM_GM_HELP)

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.rules = campaign.rules
        self.kinds = [kind for kind in sheet_kinds().values() if kind.paid_as == "property"]
        keys = [kind.key for kind in self.kinds]
        self.npcs = party_characters(campaign, Character.Kind.NPC).filter(profile__sheet_kind__in=keys)
        self.fields["start"] = forms.ChoiceField(choices=[(each, each) for each in (*keys, *_NEEDED)])
        self.fields["npc"] = forms.ModelChoiceField(
            self.npcs,
            label="Vehicle or base",
            required=False,
            empty_label="Choose…",
            help_text="The party gets a copy, without its Tactics, Notes and Place in the campaign.",
        )
        self.fields["file"] = Upload(
            lambda name, data: with_safe_portraits(read_one_character(name, data, self.rules)),
            required=False,
            help_text="HERO Designer (.hdc, or a ZIP with its crew) or our own (.json). Players can read all of it.",
        )

    def _unnamed(self) -> Reading:
        given = self.cleaned_data
        match given["start"]:
            case "file":
                file = given["file"].file
                return Reading(file, (*given["file"].notes, *carried_over(file.build, file.rules, self.rules).notes))
            case "npc":
                file = as_file(given["npc"])
                return Reading(replace(file, build=throughout(file.build, _without_gm_notes)))
            case kind:
                return Reading(CharacterFile(build=fresh_build(kind, self.rules), rules=self.rules))

    def reading(self) -> Reading:
        reading = self._unnamed()
        build = reading.file.build
        name = self.cleaned_data["name"] or build.profile.name or f"Unnamed {kind_of(build).noun}"
        build = replace(build, profile=replace(build.profile, name=name))
        return replace(reading, file=replace(reading.file, build=build))


class TermsForm(forms.Form):
    """Only what this GM changed is saved, so that another's change stays."""

    from_gm = Whole(_FROM_GM, required=False, show_hidden_initial=True, help_text=_FROM_GM_HELP)
    matching_complications = Whole(
        "Matching Complications",
        required=False,
        show_hidden_initial=True,
        help_text="Each point not taken is a point less to spend.",
    )

    def __init__(self, terms: PartyProperty, data: QueryDict | None = None) -> None:
        super().__init__(data, initial={name: getattr(terms, name) for name in self.base_fields})

    def changes(self) -> dict[str, int]:
        return {name: self.cleaned_data[name] or 0 for name in self.changed_data}


class MayEditForm(forms.Form):
    may_edit = Pressed()


class ShareForm(forms.Form):
    hero = forms.TypedChoiceField(coerce=int, error_messages={"invalid_choice": "Choose one of your own characters."})
    cost = forms.IntegerField(
        label="Character points",
        min_value=1,
        max_value=MAX_LEVELS // POINTS_PER_COST,
        help_text=f"Each gives it {POINTS_PER_COST} points to spend.",
    )
    submit = Pressed()
    token = Clipped(40, initial=new_token, widget=forms.HiddenInput)

    def __init__(self, own: Sequence[ApprovalStatus], *args: Any) -> None:
        super().__init__(*args)
        self.heroes = {each.character.pk: each.character for each in own}
        self.fields["hero"].choices = [  # type: ignore[attr-defined]
            (each.character.pk, f"{each.character} ({max(0, each.sheet.points.left)} left to spend)") for each in own
        ]
