"""Reads. Each takes a fixed number of queries, however many characters it is given."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from django.utils import timezone

from builder.models import Character, Portrait, Revision
from builder.rows import Draft, load_drafts
from rules.edits import with_extra_characteristics
from rules.revising import fingerprint
from rules.sheet import Sheet, make_sheet


def drafts_in_force(characters: Iterable[Character]) -> dict[int, Draft]:
    """Each character's choices, under its campaign's rules if it has one. Select `campaign` with them."""
    characters = list(characters)
    drafts = load_drafts(characters)
    for character in characters:
        draft = drafts[character.pk]
        if character.campaign:
            draft = Draft(replace(draft.build, experience=0), character.campaign.rules)
        drafts[character.pk] = Draft(with_extra_characteristics(draft.build, draft.rules), draft.rules)
    return drafts


@dataclass(frozen=True)
class Standing:
    """A character as it is now, and where it stands with its GM."""

    character: Character
    draft: Draft
    revisions: list[Revision]  # those submitted to its present campaign, newest first

    @cached_property
    def sheet(self) -> Sheet:
        return make_sheet(self.draft.build, self.draft.rules)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.draft.build)

    def _newest(self, state: str) -> Revision | None:
        return self.revisions[0] if self.revisions and self.revisions[0].state == state else None

    @property
    def waiting(self) -> Revision | None:
        return self._newest(Revision.State.WAITING)

    @property
    def returned(self) -> Revision | None:
        return None if self.as_approved else self._newest(Revision.State.RETURNED)

    @cached_property
    def approved(self) -> Revision | None:
        return next((each for each in self.revisions if each.state == Revision.State.APPROVED), None)

    @property
    def as_approved(self) -> bool:
        return self.approved is not None and self.approved.fingerprint == self.fingerprint

    @property
    def as_submitted(self) -> bool:
        return self.waiting is not None and self.waiting.fingerprint == self.fingerprint

    @property
    def needs_approval(self) -> bool:
        return self.character.campaign_id is not None and self.character.kind == Character.Kind.PLAYER

    @property
    def can_submit(self) -> bool:
        return self.needs_approval and not (self.as_submitted if self.waiting else self.as_approved)

    @property
    def state(self) -> str:
        if self.waiting:
            return "waiting"
        if self.returned:
            return "returned"
        return "approved" if self.as_approved else "changed" if self.approved else "draft"

    @property
    def label(self) -> str:
        if self.character.kind != Character.Kind.PLAYER:
            return self.character.get_kind_display()
        labels = {"waiting": "Waiting for approval", "changed": "Changed since approval"}
        return labels.get(self.state, self.state.title())

    @property
    def approved_on(self) -> date | None:
        """The date to print on the live sheet: only while it is what the GM approved, at the same cost."""
        same = self.approved and self.as_approved and self.approved.sheet.points.spent == self.sheet.points.spent
        return approval_date(self.approved) if self.approved and same else None


def approval_date(revision: Revision) -> date | None:
    return timezone.localdate(revision.decided_at) if revision.state == Revision.State.APPROVED else None


def standings(characters: Iterable[Character], drafts: dict[int, Draft] | None = None) -> list[Standing]:
    characters = list(characters)
    drafts = drafts or drafts_in_force(characters)
    revisions = defaultdict(list)
    if submitting := [character for character in characters if character.campaign_id]:
        light = Revision.objects.defer("stored_build", "stored_rules", "stored_sheet")
        for revision in light.filter(character__in=submitting):
            revisions[revision.character_id, revision.campaign_id].append(revision)
    return [Standing(each, drafts[each.pk], revisions[each.pk, each.campaign_id]) for each in characters]


def standing(character: Character, draft: Draft | None = None) -> Standing:
    return standings([character], {character.pk: draft} if draft else None)[0]


def portrait_of(character: Character) -> bytes:
    return bytes(Portrait.objects.filter(character=character).values_list("jpeg", flat=True).first() or b"")


def has_portrait(character: Character) -> bool:
    return Portrait.objects.filter(character=character).exists()
