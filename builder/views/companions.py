"""Giving an ability a companion's sheet, finding it, and removing it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from builder.forms.companions import NewCompanionForm
from builder.forms.editor import RemoveCompanionForm
from builder.forms.fields import cleaned
from builder.models import Character
from builder.operations.characters import delete_character
from builder.operations.companions import add_companion
from builder.operations.editing import Edit
from builder.queries.access import Request, sheet_to_edit, sheet_to_read
from builder.queries.drafts import drafts_in_force
from builder.storage.rows import Draft
from builder.views.edits import apply
from builder.views.heavy import heavy_post
from builder.views.reporting import sentence, show_remarks
from rules.build.companions import GONE
from rules.core.fields import RefusedError
from rules.costs.companions import purchase_in
from rules.wording import title
from rules.wording.companions import sheets_text


def _begin(request: Request, owner: Character, ability_id: str, form: NewCompanionForm) -> HttpResponse:
    given = form.cleaned_data
    companion, notes = add_companion(owner, request.user, ability_id, form.begin, given["ref"])
    if given["start"] == "sheet" and given["move"]:
        delete_character(given["sheet"])
    show_remarks(request, notes)
    return redirect("editor", companion.pk)


@heavy_post
def new(request: Request, pk: int) -> HttpResponse:
    owner, ability_id = sheet_to_edit(request, pk), request.GET.get("ability", "")
    draft = drafts_in_force([owner])[owner.pk]
    try:
        purchase = purchase_in(draft.build, draft.rules, ability_id)
    except RefusedError as cause:
        messages.error(request, sentence(cause))
        return redirect("editor", pk)
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = NewCompanionForm(request.user, owner, draft, purchase, *posted, asked=request.GET)
    if form.is_valid():
        try:
            return _begin(request, owner, ability_id, form)
        except RefusedError as cause:
            form.add_error(None, sentence(cause))
    context = {"character": owner, "form": form, "purchase": purchase, "paid_by": title(purchase.item)}
    return render(request, "companions/new.html", context)


@require_safe
def find(request: Request, pk: int, ref: str) -> HttpResponse:
    """A Sheet knows a companion by its id, and not by its row."""
    keeper = sheet_to_read(request, pk)
    companion = get_object_or_404(keeper.companions, ref=ref)
    if keeper.editable and (companion.deleted_at or "sheet" not in request.GET):
        return redirect(reverse("editor", args=[companion.pk], query=request.GET))
    return redirect(companion)


@require_POST
def remove(request: Request, pk: int) -> HttpResponse:
    """Its ability stays, as points with no sheet."""
    ref = cleaned(RemoveCompanionForm(request.POST))["companion"]

    def remove_it(draft: Draft) -> Edit:
        gone = [each for each in draft.build.companions if each.id == ref]
        if not gone:
            raise RefusedError(GONE)
        kept = tuple(each for each in draft.build.companions if each.id != ref)
        return Edit(draft.with_changes(companions=kept), f"Removed {sheets_text(gone)}")

    return apply(request, sheet_to_edit(request, pk), remove_it)
