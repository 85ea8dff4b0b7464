"""What a GM has changed in a player's character."""

from collections import Counter

from django.db.models import Q, QuerySet

from builder.models import Character, JournalEntry, Membership, User
from builder.queries.approval import ApprovalStatus


def gms_to_choose(character: Character) -> QuerySet[Membership]:
    gms = Membership.objects.filter(campaign=character.campaign_id, is_gm=True).exclude(user=character.owner_id)
    return gms.select_related("user").order_by("pk")


def journal_to_read(user: User, character: Character) -> QuerySet[JournalEntry]:
    """A GM reads only what has happened since the player let them edit, and so nothing of an earlier campaign."""
    entries = character.journal.all()
    if not character.is_anothers_hero(user):
        return entries
    opened = entries.filter(field=JournalEntry.OPENED_TO_GM).first()
    return entries.filter(pk__gte=opened.pk) if opened else entries.none()


def edits_by_gms(status: ApprovalStatus) -> list[tuple[str, int]]:
    """Who made how many of the edits that are under review. A gift cannot be undone, and so is not among them.

    An edit's state is today's, not the revision's, so each Undo and Redo is counted at the time that it was made.
    """
    character = status.character
    if not character.answers_to_a_gm:
        return []
    reversal = Q(field__startswith=JournalEntry.REVERSES)
    edits = character.journal.filter(~Q(changes={}) | reversal, user__isnull=False).exclude(user=character.owner_id)
    if status.approved:
        # By key as well as by time, so that the older journal is not read.
        earlier = character.journal.filter(at__lte=status.approved.submitted_at).values_list("pk", flat=True)
        edits = edits.filter(at__gt=status.approved.submitted_at, pk__gt=earlier.first() or 0)
    if status.waiting:
        edits = edits.filter(at__lte=status.waiting.submitted_at)
    found = list(edits.values_list("user__username", "pk", "field"))
    opened = character.journal.filter(field=JournalEntry.OPENED_TO_GM).last() if found else None
    steps: Counter[tuple[str, str]] = Counter()  # by who took them, and the key of the edit
    for name, pk, field in found:
        if opened and pk > opened.pk:
            reverses = field.startswith(JournalEntry.REVERSES)
            steps[name, field.removeprefix(JournalEntry.REVERSES) if reverses else str(pk)] += 1
    # An even number of steps leaves an edit as it was.
    return sorted(Counter(name for (name, _), times in steps.items() if times % 2).items())
