"""What one Power does, fetched only when the player asks."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.models import PasteWorkbench
from builder.queries.access import Request, character_to_build
from builder.queries.approval import as_shown
from builder.queries.drafts import drafts_in_force
from builder.queries.previews import pasted_abilities, with_added
from rules.build.switching import all_on
from rules.sentences import explanations
from rules.sheet import make_sheet


@require_safe
def explain(request: Request, pk: int) -> HttpResponse:
    """One that is switched off, or is yet to be added, is explained as if it were on."""
    character, wanted = character_to_build(request, pk), request.GET.get("ability", "")
    drafts = {each.pk: drafts_in_force([each])[each.pk] for each in {character, character.subject}}
    draft = drafts[character.subject.pk]
    if isinstance(character, PasteWorkbench):
        draft = with_added(draft, pasted_abilities(drafts[character.pk]))
    sheet = make_sheet(draft.build, draft.rules)
    if all(row.id != wanted for row in sheet.rows()):
        sheet = make_sheet(all_on(draft.build), draft.rules)
    explanation = explanations(as_shown(sheet, draft.rules), {wanted}).get(wanted)
    return render(request, "editor/explained.html#text", {"explanation": explanation})
