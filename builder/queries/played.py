"""A character as it is played."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.http import Http404

from builder.models import Character
from builder.queries.access import Request, sheet_to_see
from builder.queries.approval import ApprovalStatus, approval_status, approval_statuses, as_shown
from rules import play
from rules.build import Build, walk
from rules.formats.carrying.used import with_entries_for
from rules.play import Fighter, Rollable
from rules.review.approval import with_play_state
from rules.sheet import Sheet, make_sheet

PLAYED = (Character.Kind.PLAYER, Character.Kind.NPC, Character.Kind.PROPERTY)


def character_to_play(request: Request, pk: int) -> Character:
    character = sheet_to_see(request, pk)
    if character.kind not in PLAYED or (character.is_party_property and not character.editable):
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


def played(character: Character) -> Played:
    return Played(approval_status(character))


def fighters_of(characters: Iterable[Character]) -> dict[int, Fighter]:
    """By pk."""
    return {status.character.pk: Played(status).fighter for status in approval_statuses(characters)}
