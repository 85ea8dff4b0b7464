"""The editor's two search boxes."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.presenters.search.listing import listing
from builder.presenters.search.modifiers import modifier_offers
from builder.queries.access import Request, character_to_build
from builder.queries.drafts import drafts_in_force
from builder.storage.rows import Draft
from builder.views.editor import EditorAddress
from rules.build import SECTION_NAMES, SECTIONS, Ability, edits
from rules.core.fields import MAX_LINE, RefusedError, printable


def _query(request: Request) -> str:
    return printable(request.GET.get("q", "")).strip()[:MAX_LINE]


def _ability(draft: Draft, ability_id: str) -> Ability:
    try:
        return edits.find(draft.build.abilities, ability_id)
    except RefusedError:
        raise Http404 from None


@require_safe
def abilities(request: Request, pk: int) -> HttpResponse:
    character = character_to_build(request, pk)
    draft, query, into = drafts_in_force([character])[character.pk], _query(request), request.GET.get("into", "")
    here = next((section for section in SECTIONS if section == EditorAddress.of(request).section), None)
    holder = _ability(draft, into) if into else None
    context = {
        "query": query,
        "section": here,
        "section_name": SECTION_NAMES[here] if here else "",
        "into": into,
        "listing": listing(character, draft, query, here, holder),
    }
    return render(request, "editor/offers.html#abilities", context)


@require_safe
def modifiers(request: Request, pk: int) -> HttpResponse:
    character = character_to_build(request, pk)
    draft, query = drafts_in_force([character])[character.pk], _query(request)
    offers = modifier_offers(query, draft, _ability(draft, request.GET.get("ability", "")).id)
    return render(request, "editor/offers.html#modifiers", {"query": query, "offers": offers})
