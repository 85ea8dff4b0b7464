"""Submitting a frozen revision, and the GM's answer to it."""

from dataclasses import replace

from django.db.models import Max
from django.urls import reverse
from django.utils import timezone

from builder.accounts import mail
from builder.models import Character, Comment, Revision, User
from builder.operations.editing import Edit, edit
from builder.operations.locks import locked, locked_in_campaign
from builder.operations.notices import gms_of, tell, tell_player
from builder.operations.pick_history import coins_moved
from builder.operations.waivers import end_spent_waivers, give_waivers
from builder.queries.approval import ApprovalStatus, approval_status
from builder.queries.drafts import under_todays_rules
from builder.queries.drift import drift_of, seen_digest
from builder.queries.treasure import equipment_moved_since
from builder.storage.formats import BUILD, FIGURES, POINTS, RULES
from builder.storage.patches import changes_between
from builder.storage.rows import Draft
from rules.build import Build, Companion, walk
from rules.build.companions import every_companion, throughout, with_each, without_orphans
from rules.build.switching import switched_on
from rules.catalogue.fresh import with_every_characteristic
from rules.checks.findings import digest
from rules.core.fields import RefusedError
from rules.formats.carrying import carried_over
from rules.review.approval import fingerprint
from rules.sheet import make_sheet
from rules.sheet.frozen import frozen_figures
from rules.treasure.restoring import with_shopping_undone, with_todays_equipment

State = Revision.State
_FINDINGS_CHANGED = "The warnings have changed since you read them, so nothing was waived. This is how they stand now."
_PAGE_OUTDATED = "Things have changed since you opened this page, so nothing was approved. This is how they stand now."


def _review_path(character: Character) -> str:
    return reverse("review", args=[character.pk])


def _freeze(current: Character, draft: Draft) -> None:
    sheet = make_sheet(draft.build, draft.rules)
    current.revisions.filter(state=State.WAITING).update(state=State.REPLACED)
    current.revisions.create(
        campaign=current.campaign,
        number=(current.revisions.aggregate(last=Max("number"))["last"] or 0) + 1,
        stored_build=BUILD.dump(switched_on(draft.build)),
        stored_rules=RULES.dump(draft.rules),
        stored_figures=FIGURES.dump(frozen_figures(sheet)),
        stored_points=POINTS.dump(sheet.points),
        fingerprint=fingerprint(draft.build, draft.rules.ruleset),
    )


def submit(character: Character) -> None:
    with locked(character) as current:
        end_spent_waivers(current)
        status = approval_status(current)
        if not status.needs_approval or current.deleted_at:
            raise RefusedError("Only a player character in a campaign can be submitted.")
        if status.can_submit:
            _freeze(current, status.draft)
            mail.send(gms_of(current), f"{current} is waiting for your approval.", _review_path(current))


def withdraw(character: Character) -> None:
    with locked(character) as current:
        if not current.revisions.filter(state=State.WAITING).update(state=State.WITHDRAWN):
            raise RefusedError("Nothing is waiting for the GM, so nothing was withdrawn.")


def _waiting(status: ApprovalStatus, number: int) -> Revision:
    """`number` is the revision that the GM has read, which may no longer be the one waiting."""
    if status.waiting is None or status.waiting.number != number:
        raise RefusedError(f"Revision {number} is no longer waiting, so nothing was done. This is how it stands now.")
    return status.waiting


def price_again(character: Character, number: int) -> None:
    """Put the same choices in the waiting revision's place, under today's rules, experience and gifts."""
    with locked_in_campaign(character) as current:
        waiting = _waiting(approval_status(current), number)
        _freeze(current, under_todays_rules(current, waiting))
        # The new revision holds the old one's equipment.
        equipment_moved_since(waiting).update(equipment_moved_at=timezone.now())


def _decide(revision: Revision, state: str, gm: User, note: str) -> None:
    Revision.objects.filter(pk=revision.pk).update(state=state, decided_by=gm, decided_at=timezone.now(), note=note)


def approve(character: Character, number: int, gm: User, *, note: str = "", reason: str = "", seen: str = "") -> None:
    """Open findings are waived for `reason`. `seen` is the `seen_digest` of the page that the GM read."""
    with locked_in_campaign(character) as current:
        status = approval_status(current)
        waiting = _waiting(status, number)
        drift = drift_of(status)
        findings = status.waivers_for(waiting).split(waiting.sheet.findings).open
        outdated = seen != seen_digest(findings, drift)
        if drift and outdated:
            raise RefusedError(_PAGE_OUTDATED)
        if findings:
            if not reason:
                raise RefusedError("It has open warnings. To approve it, give a reason for waiving them.")
            if outdated:
                raise RefusedError(_FINDINGS_CHANGED)
            give_waivers(current, findings, gm, reason)
        _decide(waiting, State.APPROVED, gm, note)
        tell_player(current, gm, f"{gm} approved {current}.", _review_path(current), note)


def send_back(character: Character, number: int, gm: User, note: str = "") -> None:
    with locked_in_campaign(character) as current:
        _decide(_waiting(approval_status(current), number), State.RETURNED, gm, note)
        mail.send([current.owner], f"{gm} returned {current} to you.", _review_path(current), note)


def waive(character: Character, gm: User, seen: str, reason: str) -> None:
    """`seen` is the digest of one finding, as the GM was shown it."""
    if not reason:
        raise RefusedError("Give a reason for the waiver.")
    with locked_in_campaign(character) as current:
        found = [each for each in approval_status(current).under_review.findings if digest([each]) == seen]
        if not found:
            raise RefusedError(_FINDINGS_CHANGED)
        give_waivers(current, found, gm, reason)


def end_waiver(character: Character, waiver: int) -> None:
    """Earlier waivers of the same finding are deleted too, so that none covers an older revision."""
    with locked_in_campaign(character) as current:
        waivers = current.waivers.filter(campaign=current.campaign)
        found = waivers.filter(pk=waiver).first()
        if found is None:
            raise RefusedError("That waiver has already been ended.")
        waivers.filter(key=found.key, pk__lte=found.pk).delete()


def comment(character: Character, author: User, text: str, ability: str = "") -> None:
    if not text:
        raise RefusedError("The comment is empty.")
    with locked_in_campaign(character) as current:
        thread = current.comments.filter(campaign=current.campaign, ability=ability)
        last = thread.last()
        if last and (last.author_id, last.text) == (author.pk, text):
            return
        title = _title(current, ability) if ability else ""
        if last and not title:
            title = last.title
        if ability and not title:
            raise RefusedError("That ability is no longer there. Choose another, or the whole character.")
        Comment(
            character=current, campaign=current.campaign, author=author, ability=ability, title=title, text=text
        ).save()
        others = [person for person in (current.owner, *gms_of(current)) if person != author]
        tell(others, f"{author} commented on {current}.", _review_path(current), about=current, detail=text)


def _title(current: Character, ability: str) -> str:
    link = approval_status(current).under_review.links().get(ability)
    return link.title if link else ""


def _with_experience_of(current: Build, restored: Build) -> Build:
    """Each companion that is still there keeps the experience that it has today."""
    today = {each.id: each.build.experience for each in every_companion(current)}

    def with_todays(each: Companion) -> Companion:
        return replace(each, build=replace(each.build, experience=today.get(each.id, each.build.experience)))

    return throughout(restored, lambda build: with_each(build, with_todays))


def restore(character: Character, user: User, revision: Revision) -> list[str]:
    """Make the draft what that revision was. Experience stays, and so does whatever was granted since.

    Returns what that did to the purse, in words.
    """
    coins: list[str] = []

    def go_back(draft: Draft) -> Edit:
        elsewhere = character.campaign_id is None or revision.campaign_id != character.campaign_id
        build = carried_over(revision.build, revision.rules, draft.rules).build if elsewhere else revision.build
        if equipment_moved_since(revision).exists():
            build = with_todays_equipment(build, draft.build)
        build = throughout(build, lambda each: with_every_characteristic(each, draft.rules.ruleset))
        had = {ability.id for ability in walk(build.abilities)}
        gifts = [each for each in walk(draft.build.abilities) if each.granted and each.id not in had]
        # A companion stays if a gift or equipment that came after the revision pays for it.
        came_later = (had | {each.id for each in walk(gifts)}) - {each.id for each in walk(revision.build.abilities)}
        kept = (each for each in draft.build.companions if each.ability in came_later)
        companions = (*_with_experience_of(draft.build, build).companions, *kept)
        build = replace(draft.build, profile=build.profile, abilities=(*build.abilities, *gifts), companions=companions)
        restored = replace(draft, build=with_shopping_undone(without_orphans(build), draft.build))
        if not changes_between(draft, restored):
            raise RefusedError(f"The draft is already as {revision} was.")
        coins.extend(coins_moved(draft.build.profile, restored.build.profile))
        return Edit(restored, "; ".join([f"Restored {revision}", *coins]))

    edit(character, user, go_back)
    return coins
