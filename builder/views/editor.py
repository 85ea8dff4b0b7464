"""The editor's page, and the partials that replace its regions after every change."""

from dataclasses import dataclass, replace
from typing import Any, Literal
from urllib.parse import urlencode, urlsplit

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from builder.models import Character, PasteWorkbench, User
from builder.operations.notices import mark_read
from builder.presenters.editor import ABOUT, pasted_context, section_context, whole_context
from builder.presenters.quick_start import step_context
from builder.queries.access import Request, character_to_build, history_to_read, sheet_to_see
from builder.queries.approval import approval_status
from builder.queries.gm_editing import journal_to_read
from builder.queries.workbenches import workbench_in_use
from builder.storage.rows import Draft
from rules.build import SECTIONS, Section


@dataclass(frozen=True)
class EditorAddress:
    """Which section the editor shows, and which ability is open in it; or which step of Quick Start.

    It is read from the query string, and written to it.
    """

    section: Section | Literal["about"] = SECTIONS[0]
    open: str = ""
    step: str = ""
    category: str = ""

    @classmethod
    def of(cls, request: Request) -> "EditorAddress":
        # A change is posted to another URL, so the page's own URL comes from htmx's header.
        posted = request.method == "POST"
        query = QueryDict(urlsplit(request.htmx.current_url or "").query) if posted else request.GET
        named = query.get("section")
        section = next((each for each in SECTIONS if each == named), SECTIONS[0])
        return cls(
            section=ABOUT if named == ABOUT else section,
            open=query.get("open", ""),
            step=query.get("step", ""),
            category=query.get("category", ""),
        )

    def url(self, character: Character) -> str:
        if self.step:
            parts = {"step": self.step, "category": self.category}
        else:
            parts = {"section": self.section, "open": self.open}
        query = {name: value for name, value in parts.items() if value}
        return reverse("editor", args=[character.pk]) + (f"?{urlencode(query)}" if self != EditorAddress() else "")


def _page(user: User, character: Character, draft: Draft | None, address: EditorAddress) -> tuple[str, dict[str, Any]]:
    """The folder of its templates, and their context."""
    status = approval_status(character, draft)
    undo, redo = character.next_steps(user)
    context: dict[str, Any] = {"character": character, "undo": undo, "redo": redo}
    context["for_another"] = character.keeper.is_anothers_hero(user)
    if isinstance(character, PasteWorkbench):
        return "paste", context | pasted_context(character, status.draft, address.open)
    context |= whole_context(status)
    if address.step and character.features.quick_start and status.sheet.kind.person:
        return "quick_start", context | step_context(status, address.step, address.category)
    section = SECTIONS[0] if address.section == ABOUT and not character.features.story else address.section
    return "editor", context | section_context(status, section, address.open)


def regions(
    request: Request, character: Character, draft: Draft | None, address: EditorAddress | None = None
) -> HttpResponse:
    """Everything on the page that a change can alter. With `address`, the browser moves to that URL."""
    folder, context = _page(request.user, character, draft, address or EditorAddress.of(request))
    context["digests"] = set(request.POST.get("digests", "").split())
    response = render(request, f"{folder}/regions.html", context)
    if address:
        response["Editor-Address"] = _as_shown(address, context).url(character)
    return response


def _as_shown(address: EditorAddress, context: dict[str, Any]) -> EditorAddress:
    if "stage" in context:
        return replace(address, step=context["stage"].key)
    return replace(address, section=context["section"], step="")


@require_safe
@ensure_csrf_cookie
def editor(request: Request, pk: int) -> HttpResponse:
    try:
        character = character_to_build(request, pk, or_removed_companion=not request.htmx)
    except Http404:
        if request.htmx:
            raise
        sheet = sheet_to_see(request, pk)
        if not sheet.keeper.is_party_property:
            raise
        messages.info(request, f"The GM says who edits {sheet}. You can read it.")
        return redirect(sheet)
    if character.deleted_at:
        messages.info(request, f"The sheet of {character} has been removed. Undo or Redo may bring it back.")
        return redirect("editor", character.keeper.pk)
    address = EditorAddress.of(request)
    if request.htmx:
        return regions(request, character, None, address)
    if character.gm_editor_id:
        mark_read(request.user, request.path)
    folder, context = _page(request.user, character, None, address)
    # The address must name its step, or the page would move on by itself as each one is done.
    if address.step and (shown := _as_shown(address, context)) != address:
        return redirect(shown.url(character))
    return render(request, f"{folder}/editor.html", context | {"waiting": workbench_in_use(character)})


@require_safe
def history(request: Request, pk: int) -> HttpResponse:
    character = history_to_read(request, pk)
    mark_read(request.user, reverse("history", args=[character.keeper.pk]))
    entries = journal_to_read(request.user, character.keeper).select_related("user").defer("changes")
    page = Paginator(entries, 100).get_page(request.GET.get("page"))
    return render(request, "characters/history.html", {"character": character, "page": page})
