"""Ways to spend experience, which are priced only when the player asks."""

from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from builder.forms.editor import SuggestionForm
from builder.forms.fields import cleaned
from builder.operations.editing import Edit
from builder.queries.access import Request, sheet_to_edit
from builder.queries.approval import approval_status
from builder.storage.rows import Draft
from builder.views.edits import apply
from rules.core.fields import RefusedError
from rules.review.suggestions import find_improvement, suggestion_of, suggestions
from rules.sheet import make_sheet


@require_safe
def offer(request: Request, pk: int) -> HttpResponse:
    status = approval_status(sheet_to_edit(request, pk))
    found = suggestions(status.draft.build, status.draft.rules, status.sheet)
    return render(request, "editor/suggestions.html#offers", {"suggestions": found})


@require_POST
def buy(request: Request, pk: int) -> HttpResponse:
    character = sheet_to_edit(request, pk)

    def buy_it(draft: Draft) -> Edit:
        """If the improvement has gone, as after a first tap, the page is only brought up to date."""
        posted = cleaned(SuggestionForm(request.POST))
        sheet = make_sheet(draft.build, draft.rules)
        if (improvement := find_improvement(posted["key"], draft.build, sheet)) is None:
            return Edit(draft, "")
        suggestion = suggestion_of(improvement, draft.build, draft.rules, sheet)
        if suggestion is None or suggestion.cost != posted["cost"]:
            raise RefusedError("That no longer fits as it did, so nothing was bought.")
        return Edit(replace(draft, build=improvement.made(draft.build)), f"Bought {improvement.label}")

    return apply(request, character, buy_it)
