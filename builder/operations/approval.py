"""Submitting a frozen revision, and the GM's answer to it."""

from django.db.models import Max
from django.utils import timezone

from builder.models import Character, Revision, User
from builder.models.revisions import POINTS
from builder.operations.editing import locked
from builder.queries import standing
from builder.stored import BUILD, RULES, SHEET
from rules.fields import RefusedError
from rules.revising import switched_on

State = Revision.State


def submit(character: Character) -> None:
    with locked(character) as current:
        now = standing(current)
        if not now.needs_approval:
            raise RefusedError("Only a player character in a campaign can be submitted.")
        if not now.can_submit:
            return
        current.revisions.filter(state=State.WAITING).update(state=State.REPLACED)
        current.revisions.create(
            campaign=current.campaign,
            number=(current.revisions.aggregate(last=Max("number"))["last"] or 0) + 1,
            stored_build=BUILD.dump(switched_on(now.draft.build)),
            stored_rules=RULES.dump(now.draft.rules),
            stored_sheet=SHEET.dump(now.sheet),
            stored_points=POINTS.dump(now.sheet.points),
            fingerprint=now.fingerprint,
        )


def decide(character: Character, number: int, gm: User, *, approve: bool, note: str = "") -> None:
    """`number` is the revision that the GM has read, which may no longer be the one waiting."""
    with locked(character) as current:
        waiting = current.revisions.filter(number=number, state=State.WAITING, campaign=current.campaign)
        state = State.APPROVED if approve else State.RETURNED
        if not waiting.update(state=state, decided_by=gm, decided_at=timezone.now(), note=note):
            raise RefusedError(
                f"Revision {number} is no longer waiting, so nothing was decided. This is how it stands now."
            )
