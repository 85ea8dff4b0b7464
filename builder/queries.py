"""Reads. Each takes a fixed number of queries, however many characters it is given."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from django.db.models import QuerySet
from django.utils import timezone

from builder.access import campaigns_run_by
from builder.libraries import issued_equipment
from builder.models import Campaign, Character, Invite, LedgerEntry, Membership, Portrait, Revision, User, Waiver
from builder.models.revisions import BULKY
from builder.rows import Draft, load_drafts
from builder.stored import ABILITY
from builder.vouching import vouched
from builder.waivers import Waivers, reasons_on
from rules.build import SECTIONS, Ability
from rules.campaign import CampaignRules
from rules.extra_characteristics import with_extra_characteristics
from rules.findings import Split
from rules.memo import remembered
from rules.play import rolled_high
from rules.quick_start.progress import is_under_way
from rules.revising import fingerprint
from rules.sheet import Sheet, make_sheet

_LATEST_AWARDS = 100


def drafts_in_force(characters: Iterable[Character]) -> dict[int, Draft]:
    """Each character's choices, under its campaign's rules if it has one. Select `campaign` with them."""
    characters = list(characters)
    stored, ledgers = load_drafts(characters), Ledgers(characters)
    return {character.pk: ledgers.in_force(character, stored[character.pk]) for character in characters}


@remembered
def _answering(rules: CampaignRules, to_a_gm: bool) -> CampaignRules:
    return rules if rules.in_campaign == to_a_gm else replace(rules, in_campaign=to_a_gm)


class Ledgers:
    """What these characters have had from their GMs."""

    def __init__(self, characters: list[Character]) -> None:
        self._experience: Counter[tuple[int, int | None]] = Counter()
        self._grants: dict[tuple[int, int | None], dict[str, Ability]] = defaultdict(dict)
        entries = LedgerEntry.objects.filter(character__in=_in_campaigns(characters), state=LedgerEntry.State.COUNTS)
        for pk, campaign, points, gift in entries.values_list("character", "campaign", "points", "stored_ability"):
            self._experience[pk, campaign] += points
            if gift:
                self._grants[pk, campaign][gift["id"]] = ABILITY.load(gift)

    def in_force(self, character: Character, stored: Draft) -> Draft:
        """In a campaign the rules, the experience and the gifts are the GM's, whatever the character itself says."""
        build, rules = stored.build, stored.rules
        if character.campaign:
            key = character.pk, character.campaign_id
            equipped = any(ability.section == "equipment" for ability in build.abilities)
            issued = issued_equipment(character.campaign) if equipped else ()
            abilities = vouched(build.abilities, self._grants[key], issued)
            build, rules = (
                replace(build, experience=self._experience[key], abilities=abilities),
                character.campaign.rules,
            )
        rules = _answering(rules, character.answers_to_a_gm)
        return Draft(with_extra_characteristics(build, rules), rules)


def as_shown(sheet: Sheet, rules: CampaignRules) -> Sheet:
    """With its rolls written as the campaign rolls them."""
    return rolled_high(sheet) if rules.roll_high else sheet


def shown_today(revision: Revision) -> Sheet:
    """Its numbers are frozen, but how dice are rolled is the campaign's to change."""
    return as_shown(revision.sheet, revision.campaign.rules if revision.campaign else revision.rules)


def under_todays_rules(character: Character, revision: Revision) -> Draft:
    """A revision's choices, with the rules, experience and gifts that the character has now."""
    return Ledgers([character]).in_force(character, Draft(revision.build, revision.rules))


def waived_on(revision: Revision) -> dict[str, str]:
    """The reason for each of its waived findings, by key."""
    return reasons_on(revision, Waiver.objects.filter(character=revision.character_id, campaign=revision.campaign_id))


def _in_campaigns(characters: list[Character]) -> list[Character]:
    return [character for character in characters if character.campaign_id]


@dataclass(frozen=True)
class Standing:
    """A character as it is now, and where it stands with its GM."""

    character: Character
    draft: Draft
    revisions: list[Revision]  # those submitted to its present campaign, newest first
    waivers: Iterable[Waiver]  # those of its present campaign

    @cached_property
    def sheet(self) -> Sheet:
        return make_sheet(self.draft.build, self.draft.rules)

    @cached_property
    def shown(self) -> Sheet:
        return as_shown(self.sheet, self.draft.rules)

    @cached_property
    def findings(self) -> Split:
        """Those of the draft, open and waived."""
        if not self.sheet.findings:
            return Split((), ())
        return self.waivers_for(None).split(self.sheet.findings)

    def waivers_for(self, revision: Revision | None) -> Waivers:
        """Without a revision, the draft's. While that is just what was submitted or approved, it shares theirs."""
        if revision is None and any(each.ended_at for each in self.waivers):
            same = (each for each in (self.approved, self.waiting) if each and each.fingerprint == self.fingerprint)
            revision = next(same, None)
        return Waivers(self.waivers, revision)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.draft.build)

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
        if self.approved is None or self.approved.fingerprint != self.fingerprint:
            return False
        return self.approved.points.spent == self.sheet.points.spent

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
        return "approved" if self.as_approved else "changed" if self.approved else "draft"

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


def approval_date(revision: Revision) -> date | None:
    return timezone.localdate(revision.decided_at) if revision.state == Revision.State.APPROVED else None


def _revisions(characters: list[Character]) -> dict[tuple[int, int | None], list[Revision]]:
    revisions = defaultdict(list)
    for revision in Revision.objects.defer(*BULKY).filter(character__in=_in_campaigns(characters)):
        revisions[revision.character_id, revision.campaign_id].append(revision)
    return revisions


def with_contents(revisions: Iterable[Revision]) -> dict[int, Revision]:
    """Read again whole, by key, since a Standing holds them without their choices and sheets."""
    return Revision.objects.in_bulk([each.pk for each in revisions])


def standings(characters: Iterable[Character]) -> list[Standing]:
    characters = list(characters)
    drafts, revisions = drafts_in_force(characters), _revisions(characters)
    waivers: dict[tuple[int, int | None], list[Waiver]] = defaultdict(list)
    for waiver in Waiver.objects.filter(character__in=_in_campaigns(characters)):
        waivers[waiver.character_id, waiver.campaign_id].append(waiver)
    return [
        Standing(each, drafts[each.pk], revisions[each.pk, each.campaign_id], waivers[each.pk, each.campaign_id])
        for each in characters
    ]


def standing(character: Character, draft: Draft | None = None) -> Standing:
    """`draft` spares loading what an edit has just returned. The waivers are read only if they are needed."""
    pk, campaign = character.pk, character.campaign_id
    draft = draft or drafts_in_force([character])[pk]
    waivers = character.waivers.filter(campaign=campaign) if campaign else ()
    return Standing(character, draft, _revisions([character])[pk, campaign], waivers)


def pasted_workbench(character: Character) -> Character | None:
    """Where write-ups pasted for it wait while they are edited."""
    return Character.objects.filter(pasted_for=character).first()


def workbench_in_use(character: Character) -> Character | None:
    """The same, if any are waiting on it."""
    return Character.objects.filter(pasted_for=character, abilities__section__in=SECTIONS[1:]).first()


def party_characters(campaign: Campaign, kind: str = Character.Kind.PLAYER) -> QuerySet[Character]:
    return campaign.characters.filter(kind=kind, deleted_at=None).select_related("owner").order_by("name", "pk")


def waiting_for(gm: User) -> QuerySet[Revision]:
    """The revisions that they could approve, the oldest first."""
    waiting = Revision.objects.filter(state=Revision.State.WAITING, campaign__in=campaigns_run_by(gm))
    waiting = waiting.exclude(character__owner=gm).order_by("submitted_at")
    return waiting.select_related("character__owner", "campaign").defer(*BULKY)


def requests_for(gm: User) -> QuerySet[LedgerEntry]:
    """The experience that characters have brought with them, and that this GM could accept."""
    asked = LedgerEntry.objects.filter(state=LedgerEntry.State.ASKED, campaign__in=campaigns_run_by(gm))
    return asked.filter(character__deleted_at=None).select_related("character", "campaign")


def latest_awards(campaign: Campaign) -> QuerySet[LedgerEntry]:
    """With the gifts, for the characters that are still in it."""
    entries = campaign.ledger.filter(character__in=campaign.characters.filter(deleted_at=None))
    counted = entries.filter(state=LedgerEntry.State.COUNTS).select_related("character", "made_by")
    return counted.order_by("-day", "-pk")[:_LATEST_AWARDS]


def open_invites() -> QuerySet[Invite]:
    return Invite.objects.filter(expires_at__gt=timezone.now()).select_related("campaign", "made_by").order_by("pk")


def campaigns_depending_on(user: User) -> QuerySet[Campaign]:
    """Those with other members, and no other GM."""
    others = Membership.objects.exclude(user=user)
    with_others = campaigns_run_by(user).filter(pk__in=others.values("campaign"))
    return with_others.exclude(pk__in=others.filter(is_gm=True).values("campaign"))


def portrait_of(character: Character) -> bytes:
    return bytes(Portrait.objects.filter(character=character).values_list("jpeg", flat=True).first() or b"")


def portraits_of(characters: Iterable[Character]) -> dict[int, bytes]:
    return {each.pk: bytes(each.jpeg) for each in Portrait.objects.filter(character__in=list(characters))}


def has_portrait(character: Character) -> bool:
    return Portrait.objects.filter(character=character).exists()
