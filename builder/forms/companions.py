"""What a companion's sheet starts from."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from builder.forms.fields import OptionalText, Upload
from builder.forms.shortlists import Shortlist
from builder.forms.starting import StartForm
from builder.models import Character, User
from builder.operations.characters import as_file
from builder.queries.access import editable, names_alone
from builder.queries.bestiary import creatures_to_take
from builder.queries.libraries import library_for
from builder.storage.rows import Draft
from builder.transfer.files import read_one_character, with_safe_portraits
from rules.build.edits import new_id
from rules.campaign.fresh_builds import fresh_build
from rules.catalogue.sheet_kinds import sheet_kinds
from rules.catalogue.validation import COMPANION_ID
from rules.core.fields import RefusedError
from rules.costs.companions import Purchase
from rules.formats.companion_files import copy_of_owner
from rules.formats.file import CharacterFile, Reading
from rules.library.creatures import build_of, profile_of
from rules.library.stat_blocks import read_creatures

_NEEDED = {
    "creature": "Choose a creature.",
    "sheet": "Choose one of your sheets.",
    "text": "Paste its stat block.",
    "file": "Choose a file.",
}


class NewCompanionForm(StartForm):
    """`start` is the button that was pressed: a kind of sheet, `owner`, or the name of the field to read."""

    needed = _NEEDED
    ref = forms.RegexField(rf"\A{COMPANION_ID.pattern}\Z", initial=new_id, widget=forms.HiddenInput)
    start = forms.ChoiceField()
    name = OptionalText(max_length=200, widget=forms.TextInput({"autocomplete": "off"}))
    sheet = forms.ModelChoiceField(Character.objects.none(), required=False)
    move = forms.BooleanField(required=False, label="Delete the separate sheet, which can be brought back")
    text = OptionalText(label="Stat block", strip=False, widget=forms.Textarea({"rows": 5}))

    def __init__(
        self, user: User, owner: Character, draft: Draft, purchase: Purchase, *args: Any, asked: QueryDict
    ) -> None:
        super().__init__(*args)
        self.owner = owner
        self.kinds = [kind for kind in sheet_kinds().values() if purchase.can_pay_for(kind)]
        # Its player will read all of it, so a GM who edits a hero is offered nothing that is hidden from them.
        for_another = owner.keeper.is_anothers_hero(user)
        offered = creatures_to_take(owner.campaign, owner.keeper.owner if for_another else user).values()
        paid_for = {kind.key for kind in self.kinds}
        self.creatures = {each.id: each for each in offered if profile_of(each).sheet_kind in paid_for}
        creatures = [(key, item.name) for key, item in reversed(self.creatures.items())]
        self.fields["creature"] = forms.ChoiceField(
            required=False, choices=[("", "Choose…"), ("Bestiary", creatures)], widget=Shortlist("the creatures", asked)
        )
        starts = [*(kind.key for kind in self.kinds), *_NEEDED, *(["owner"] if purchase.role.is_the_owner else [])]
        self.fields["start"] = forms.ChoiceField(choices=[(each, each) for each in starts])
        sheets = Character.objects.none() if for_another else editable(user)
        self.characters = sheets.exclude(pk=owner.keeper.pk).order_by("-changed_at", "-pk")
        self.fields["sheet"].widget = Shortlist("your sheets", asked)
        self.fields["sheet"].queryset = self.characters  # type: ignore[attr-defined]
        names = [(each.pk, str(each)) for each in names_alone(self.characters)]
        self.fields["sheet"].widget.choices = [("", "Choose…"), ("Your sheets", names)]
        self.fields["file"] = Upload(
            lambda name, data: with_safe_portraits(read_one_character(name, data, draft.rules), as_companion=True),
            required=False,
            help_text="HERO Designer (.hdc), our own (.json) or a stat block (.txt).",
        )

    def _pasted(self, draft: Draft) -> Reading:
        (build, block), *others = read_creatures(self.cleaned_data["text"], draft.rules, library_for(self.owner))
        if others:
            raise RefusedError(f"That text holds {len(others) + 1} stat blocks. Paste one at a time.")
        return Reading(CharacterFile(build=build, rules=draft.rules), block.notes)

    def _unnamed(self, draft: Draft, purchase: Purchase) -> Reading:
        given = self.cleaned_data
        match given["start"]:
            case "file":
                reading: Reading = given["file"]
                return reading
            case "text":
                return self._pasted(draft)
            case "sheet":
                return with_safe_portraits(Reading(as_file(given["sheet"])), as_companion=True)
            case "creature":
                build = build_of(self.creatures[given["creature"]], draft.rules)
            case "owner":
                build = copy_of_owner(draft.build, purchase, draft.rules)
            case kind:
                build = fresh_build(kind, draft.rules)
        return Reading(CharacterFile(build=build, rules=draft.rules))

    def begin(self, draft: Draft, purchase: Purchase) -> Reading:
        reading = self._unnamed(draft, purchase)
        build, ability = reading.file.build, purchase.item.ability
        own = build.profile.name
        if self.cleaned_data["start"] == "owner":
            own = f"{own or self.owner}’s {purchase.role.noun}"[:200]
        name = self.cleaned_data["name"] or own or ability.name or ability.subject
        build = replace(build, profile=replace(build.profile, name=name))
        return replace(reading, file=replace(reading.file, build=build))
