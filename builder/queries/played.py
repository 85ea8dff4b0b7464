"""A character as it is played."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from django.http import Http404
from django.shortcuts import get_object_or_404

from builder.models import Campaign, Character, Companion
from builder.models.play import Table
from builder.queries.access import Request, sheet_to_see
from builder.queries.approval import ApprovalStatus, approval_status, approval_statuses, as_shown, revisions_in_full
from rules import play
from rules.build import Build, walk
from rules.build.companions import every_companion, line_to
from rules.catalogue.effects.companions import Role
from rules.core.fields import RefusedError
from rules.formats.carrying.used import with_entries_for
from rules.play import Condition, Fighter, Rollable
from rules.play.companions.sheets import in_form, name_in_play, numbers_of
from rules.play.stopping import still_owned
from rules.review.approval import with_play_state
from rules.sheet import Sheet, make_sheet
from rules.sheet.shapes import CompanionSheet

PLAYED = (Character.Kind.PLAYER, Character.Kind.NPC, Character.Kind.PROPERTY)


def table_of(owner: Campaign | Character) -> Table:
    """It has no row until it is first changed."""
    if isinstance(owner, Campaign):
        return Table.objects.filter(campaign=owner).first() or Table(campaign=owner)
    return Table.objects.filter(character=owner).first() or Table(character=owner)


def character_to_play(request: Request, pk: int) -> Character:
    """Or a companion, even a removed one, which stays in play for as long as the approved revision holds it."""
    try:
        character = sheet_to_see(request, pk)
    except Http404:
        character = get_object_or_404(Companion.objects.select_related("campaign"), pk=pk)
        character.keeper = sheet_to_see(request, character.keeper_id)
    keeper = character.keeper
    if keeper.kind not in PLAYED or (keeper.is_party_property and not keeper.editable):
        raise Http404
    return character


@dataclass(frozen=True)
class Played:
    status: ApprovalStatus

    @cached_property
    def build(self) -> Build:
        """The approved revision if there is one, with today's coins, quantities and what is carried."""
        approved, live = self.status.approved, self.status.draft.build
        return with_play_state(approved.build, live, self.status.draft.rules.ruleset) if approved else live

    @cached_property
    def held(self) -> set[str]:
        """The ids in the draft. An approved weapon that has since been passed on or sold is not among them."""
        return {each.id for each in walk(self.status.draft.build.abilities)}

    @cached_property
    def sheet(self) -> Sheet:
        if not (approved := self.status.approved):
            return self.status.sheet
        return make_sheet(self.build, with_entries_for(self.build, approved.rules, self.status.draft.rules))

    @cached_property
    def shown(self) -> Sheet:
        return as_shown(self.sheet, self.status.draft.rules)

    @cached_property
    def fighter(self) -> Fighter:
        return play.fighter_of(self.sheet, self.build)

    @cached_property
    def rollables(self) -> dict[str, Rollable]:
        return {each.key: each for each in play.rollables(self.sheet)}

    @cached_property
    def companions(self) -> "dict[str, PlayedCompanion]":
        """All of its keeper's, by id."""

        def owned_by(owner: Played) -> Iterator[PlayedCompanion]:
            for each in owner.sheet.companions:
                companion = PlayedCompanion(self.status, self, owner, each)
                yield companion
                yield from owned_by(companion)

        return {each.id: each for each in owned_by(self)}

    @cached_property
    def _worn(self) -> "dict[str, WornForm]":
        return {
            key: WornForm(self.status, each.keeper, each.owner, each.made, self)
            for key, each in self.companions.items()
        }

    def wearing(self, form: str) -> "Played":
        """Itself, given no form or one that it no longer has."""
        return self._worn.get(form, self) if form else self

    def fitted(self, condition: Condition) -> Condition:
        """Without a form, a companion or a Power that is no longer on the sheet."""
        if condition.form and condition.form not in self.companions:
            condition = replace(condition, form="", form_kept_by="")
        if any(each.sheet not in self.companions for each in condition.called):
            condition = replace(
                condition, called=tuple(each for each in condition.called if each.sheet in self.companions)
            )
        return still_owned(condition, self.wearing(condition.form).fighter)


@dataclass(frozen=True)
class PlayedCompanion(Played):
    """Its `status` is its keeper's."""

    keeper: Played
    owner: Played
    made: CompanionSheet

    @property
    def id(self) -> str:
        return self.made.id

    @property
    def role(self) -> Role:
        return self.made.role

    @property
    def name(self) -> str:
        return name_in_play(self.sheet)

    @cached_property
    def number(self) -> int:
        return numbers_of(self.owner.sheet)[self.id]

    @property
    def follows(self) -> bool:
        """A Follower does. Vehicles and bases do not, nor does anyone who belongs to one, or to one that is called."""
        owner_does = not isinstance(self.owner, PlayedCompanion) or self.owner.follows
        return owner_does and not (self.role.is_property or self.role.is_called)

    @cached_property
    def build(self) -> Build:
        return line_to(self.keeper.build, self.id)[-1].build

    @cached_property
    def held(self) -> set[str]:
        drafted = (each for each in every_companion(self.status.draft.build) if each.id == self.id)
        return {ability.id for each in drafted for ability in walk(each.build.abilities)}

    @cached_property
    def sheet(self) -> Sheet:
        return self.made.sheet

    @cached_property
    def companions(self) -> "dict[str, PlayedCompanion]":
        return self.keeper.companions


@dataclass(frozen=True)
class WornForm(PlayedCompanion):
    wearer: Played

    @cached_property
    def fighter(self) -> Fighter:
        return in_form(self.wearer.fighter, play.fighter_of(self.sheet, self.build), self.id)


def played(character: Character) -> Played:
    """In its true form. A Scene knows which it is wearing."""
    keeper = Played(approval_status(character.keeper))
    if not isinstance(character, Companion):
        return keeper
    if character.ref not in keeper.companions:
        raise RefusedError(f"{character} is not in play.")
    return keeper.companions[character.ref]


def all_played(characters: Iterable[Character]) -> dict[int, Played]:
    """By pk, in a fixed number of queries."""
    statuses = approval_statuses(characters)
    approved = revisions_in_full(each.approved for each in statuses if each.approved)
    return {
        status.character.pk: Played(
            replace(status, revisions=[approved.get(each.pk, each) for each in status.revisions])
        )
        for status in statuses
    }
