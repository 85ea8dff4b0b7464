"""Frozen revisions."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from builder.access import Request, character_to_see
from builder.models import Revision


def revision_to_see(request: Request, pk: int, number: int) -> Revision:
    """A GM sees only what was submitted to their own campaign."""
    character = character_to_see(request, pk)
    revisions = character.revisions.all()
    if character.owner_id != request.user.pk:
        revisions = revisions.filter(campaign=character.campaign)
    return get_object_or_404(revisions, number=number)


@require_safe
def revision(request: Request, pk: int, number: int) -> HttpResponse:
    found = revision_to_see(request, pk, number)
    context = {"character": found.character, "revision": found, "sheet": found.sheet}
    return render(request, "review/revision.html", context)
