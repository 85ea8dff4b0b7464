"""Where each character stands with its GM."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import TypeVar

from django.db.models import Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from builder.models import Character, Companion, Revision, Waiver
from builder.models.revisions import BULKY
from builder.queries.companions import part_of, with_part
from builder.queries.drafts import Ledgers, drafts_in_force, in_campaigns, sheet_of
from builder.queries.waivers import Waivers, reasons_on
from builder.storage.prepared import Prepared
from builder.storage.rows import Draft
from rules.build.companions import prefix_of
from rules.campaign import CampaignRules
from rules.checks.findings import Mend, Split
from rules.library.quick_start.progress import is_under_way
from rules.play import rolled_high
from rules.review.approval import fingerprint
from rules.sheet import Sheet, make_sheet
from rules.sheet.companions import with_budget_advice

R = TypeVar("R", Revision, Waiver)


def as_shown(sheet: Sheet, rules: CampaignRules) -> Sheet:
    """With its rolls written as the campaign rolls them."""
    return rolled_high(sheet) if rules.roll_high else sheet


def shown_today(revision: Revision) -> Sheet:
    """Its numbers are frozen, but how dice are rolled is the campaign's to change."""
    return as_shown(revision.sheet, revision.campaign.rules if revision.campaign else revision.rules)


def waived_on(revision: Revision) -> dict[str, str]:
    """The reason for each of its waived findings, by key."""
    return reasons_on(revision, Waiver.objects.filter(character=revision.character_id, campaign=revision.campaign_id))


@dataclass(frozen=True)
class ApprovalStatus:
    """A character as it is now, and where it stands with its GM."""

    character: Character
    draft: Draft
    revisions: list[Revision]  # the newest in each state, of those submitted to its present campaign; newest first
    waivers: Iterable[Waiver]  # those of its present campaign, without the ones that ended before these revisions

    @cached_property
    def sheet(self) -> Sheet:
        sheet = sheet_of(self.draft)
        return with_budget_advice(sheet, "Buy less, or put more points into it.") if self.draft.funds else sheet

    @cached_property
    def shown(self) -> Sheet:
        return as_shown(self.sheet, self.draft.rules)

    @cached_property
    def findings(self) -> Split:
        """Those of the draft, open and waived."""
        if not self.sheet.findings:
            return Split((), ())
        return self.waivers_for(None).split(self.sheet.findings)

    @property
    def waived(self) -> dict[str, str]:
        """The reason for each of the draft's waived findings, by key."""
        return self.waivers_for(None).reasons(self.findings.waived)

    @property
    def of_keeper(self) -> "ApprovalStatus":
        """That of `character.keeper`."""
        return self

    @property
    def mends(self) -> dict[str, tuple[Mend, ...]]:
        """By the key of a finding."""
        return self.sheet.mends

    def waivers_for(self, revision: Revision | None) -> Waivers:
        """A revision's waivers, or with None the draft's. A draft that matches a revision has that revision's."""
        return Waivers(self.waivers, lambda: revision or self._same_revision)

    @cached_property
    def _same_revision(self) -> Revision | None:
        standing = (each for each in (self.approved, self.waiting) if each)
        return next((each for each in standing if each.fingerprint == self.fingerprint), None)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.draft.build, self.draft.rules.ruleset)

    def _newest(self, state: str) -> Revision | None:
        return self.revisions[0] if self.revisions and self.revisions[0].state == state else None

    @property
    def waiting(self) -> Revision | None:
        return self._newest(Revision.State.WAITING)

    @property
    def under_review(self) -> Sheet:
        """The waiting revision's if there is one, and otherwise the draft's."""
        return self.waiting.sheet if self.waiting else self.sheet

    @property
    def returned(self) -> Revision | None:
        return None if self.as_approved else self._newest(Revision.State.RETURNED)

    @cached_property
    def approved(self) -> Revision | None:
        return next((each for each in self.revisions if each.state == Revision.State.APPROVED), None)

    @property
    def as_approved(self) -> bool:
        """The same choices at the same cost: new rules can change the cost, and then it can be submitted again."""
        if self.approved is None or self.approved.points.spent != self.sheet.points.spent:
            return False
        return self.approved.fingerprint == self.fingerprint

    @property
    def as_submitted(self) -> bool:
        return self.waiting is not None and self.waiting.fingerprint == self.fingerprint

    @property
    def needs_approval(self) -> bool:
        return self.character.answers_to_a_gm

    @property
    def can_submit(self) -> bool:
        return self.needs_approval and not (self.as_submitted if self.waiting else self.as_approved)

    @property
    def has_new_experience(self) -> bool:
        """Points awarded since its last approval that it has yet to spend."""
        more = self.approved is not None and self.draft.build.experience > self.approved.points.experience
        return more and not self.waiting and not self.returned and self.sheet.points.left > 0

    @property
    def in_quick_start(self) -> bool:
        return not self.revisions and is_under_way(self.sheet)

    @property
    def state(self) -> str:
        if self.waiting:
            return "waiting"
        if self.returned:
            return "returned"
        if self.as_approved:
            return "approved"
        return "changed" if self.approved else "draft"

    @property
    def label(self) -> str:
        if self.character.kind != Character.Kind.PLAYER:
            return self.character.get_kind_display()
        labels = {"waiting": "Waiting for approval", "changed": "Changed since approval"}
        return labels.get(self.state, self.state.title())

    @property
    def approved_on(self) -> date | None:
        """The date to print on the live sheet: only while it is what the GM approved."""
        return approval_date(self.approved) if self.approved and self.as_approved else None


@dataclass(frozen=True)
class CompanionStatus(ApprovalStatus):
    """A companion is submitted, approved and given waivers as part of its keeper."""

    character: Companion
    keeper: ApprovalStatus

    @cached_property
    def prefix(self) -> str:
        """What its keeper's sheet puts before its ids and keys."""
        return prefix_of(self.keeper.draft.build, self.character.ref)

    @cached_property
    def sheet(self) -> Sheet:
        # Its keeper's sheet leaves it out while its ability is switched off.
        there = dict(self.keeper.sheet.every_companion()).get(self.prefix)
        return there.sheet if there else make_sheet(self.draft.build, self.draft.rules)

    @cached_property
    def findings(self) -> Split:
        waived = {each.key for each in self.keeper.findings.waived}
        return Split(
            tuple(each for each in self.sheet.findings if self.prefix + each.key not in waived),
            tuple(each for each in self.sheet.findings if self.prefix + each.key in waived),
        )

    @property
    def mends(self) -> dict[str, tuple[Mend, ...]]:
        return {each.key: self.keeper.mends.get(self.prefix + each.key, ()) for each in self.sheet.findings}

    @property
    def waived(self) -> dict[str, str]:
        reasons = self.keeper.waived
        return {each.key: reasons[self.prefix + each.key] for each in self.findings.waived}

    @property
    def of_keeper(self) -> ApprovalStatus:
        return self.keeper

    @property
    def needs_approval(self) -> bool:
        return False

    @property
    def state(self) -> str:
        return self.keeper.state

    @property
    def label(self) -> str:
        return self.keeper.label

    @property
    def approved_on(self) -> date | None:
        return self.keeper.approved_on


def approval_date(revision: Revision) -> date | None:
    return timezone.localdate(revision.decided_at) if revision.state == Revision.State.APPROVED else None


@Prepared
def _newest_in_each_state(characters: list[int]) -> QuerySet[Revision]:
    theirs = Revision.objects.filter(character__in=characters)
    newest = theirs.values("character", "campaign", "state").annotate(newest=Max("pk")).values("newest")
    return Revision.objects.defer(*BULKY).filter(pk__in=newest)


@Prepared
def _not_ended_before_approval(characters: list[int]) -> QuerySet[Waiver]:
    """Those that may cover a draft, a waiting revision or the newest approved one."""
    theirs = Revision.objects.filter(character=OuterRef("character"), campaign=OuterRef("campaign"))
    approved = theirs.filter(state=Revision.State.APPROVED).order_by("-pk").values("submitted_at")[:1]
    since = Coalesce(Subquery(approved), "ended_at")
    return Waiver.objects.filter(Q(ended_at=None) | Q(ended_at__gte=since), character__in=characters)


def _of_each(found: Prepared[R], characters: list[Character]) -> dict[tuple[int, int | None], list[R]]:
    """By character and campaign."""
    rows: dict[tuple[int, int | None], list[R]] = defaultdict(list)
    for row in found.objects([each.pk for each in in_campaigns(characters)]):
        rows[row.character_id, row.campaign_id].append(row)
    return rows


def revisions_in_full(revisions: Iterable[Revision]) -> dict[int, Revision]:
    """These revisions in full, by primary key, since an ApprovalStatus defers their choices and figures."""
    return Revision.objects.in_bulk([each.pk for each in revisions])


def _statuses(characters: list[Character], drafts: dict[int, Draft]) -> list[ApprovalStatus]:
    revisions, waivers = _of_each(_newest_in_each_state, characters), _of_each(_not_ended_before_approval, characters)
    return [
        ApprovalStatus(each, drafts[each.pk], revisions[each.pk, each.campaign_id], waivers[each.pk, each.campaign_id])
        for each in characters
    ]


def approval_statuses(characters: Iterable[Character]) -> list[ApprovalStatus]:
    characters = list(characters)
    return _statuses(characters, drafts_in_force(characters))


def approval_status(character: Character, draft: Draft | None = None) -> ApprovalStatus:
    """`draft` spares loading what an edit has just returned."""
    if isinstance(character, Companion):
        whole = (draft and draft.whole) or drafts_in_force([character.keeper])[character.keeper_id]
        whole = with_part(whole, character, draft, was=draft) if draft else whole
        return CompanionStatus(character, part_of(whole, character), [], (), approval_status(character.keeper, whole))
    return _statuses([character], {character.pk: draft} if draft else drafts_in_force([character]))[0]


def returned_or_awarded(characters: Iterable[Character]) -> list[Character]:
    """Those that may be `returned` or have new experience, found without reading their abilities."""
    characters = list(characters)
    revisions = _of_each(_newest_in_each_state, characters)
    ledgers = Ledgers(characters)
    found = []
    for character in characters:
        own = revisions[character.pk, character.campaign_id]
        approved = next((each for each in own if each.state == Revision.State.APPROVED), None)
        returned = own and own[0].state == Revision.State.RETURNED
        if returned or (approved and ledgers.experience_of(character) > approved.points.experience):
            found.append(character)
    return found
