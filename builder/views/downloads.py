"""A character as a PDF, a file or a block of text."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from builder.models import Character, Companion
from builder.operations.characters import as_file
from builder.pdf import Printed, sheet_pdf
from builder.pdf.printed import Paper
from builder.queries.access import (
    Request,
    character_to_see,
    is_gm,
    revision_to_see,
    shared_character,
    sheet_to_read,
    sheet_to_see,
)
from builder.queries.approval import approval_date, approval_status, shown_today, waived_on
from builder.queries.portraits import companion_portraits, portrait_of
from builder.transfer.files import WRITERS
from builder.views.shared_links import while_shared
from rules.formats.stat_block import markdown_block, plain_block
from rules.wording.companions import belonging_text

_TYPES = {
    ".pdf": "application/pdf",
    ".json": "application/json",
    ".hdc": "application/octet-stream",
    ".zip": "application/zip",
}


def download(data: bytes, name: str, suffix: str) -> HttpResponse:
    filename = (slugify(name, allow_unicode=True)[:80] or "character") + suffix
    disposition = content_disposition_header(as_attachment=True, filename=filename) or ""
    return HttpResponse(data, content_type=_TYPES[suffix], headers={"Content-Disposition": disposition})


def paper_of(request: HttpRequest) -> Paper:
    return "letter" if request.GET.get("paper") == "letter" else "a4"


def pdf_download(request: HttpRequest, pages: Sequence[Printed], name: str, *, onlooker: bool = False) -> HttpResponse:
    """The GM's edition lists the findings, which are not for an onlooker."""
    options: dict[str, Any] = {"spell_cards": bool(request.GET.get("cards")), "paper": paper_of(request)}
    if request.GET.get("edition") in (("play",) if onlooker else ("play", "gm")):
        options["edition"] = request.GET["edition"]
    return download(sheet_pdf(pages, **options), name, ".pdf")


def _with_companion_portraits(page: Printed, character: Character) -> Printed:
    if not page.sheet.companions:
        return page
    return replace(page, companion_portraits=companion_portraits([character.keeper])[character.keeper.pk])


def _fixed_status(keeper: Character) -> str:
    """Nobody approves these, so they are never drafts."""
    if keeper.is_party_property:
        return "Party property"
    return "NPC" if keeper.is_npc else ""


def _live_pdf(request: HttpRequest, character: Character, *, onlooker: bool) -> HttpResponse:
    status = approval_status(character)
    page = Printed(
        status.shown, status.approved_on, portrait_of(character), str(character.campaign or ""), status.waived
    )
    if isinstance(character, Companion):
        page = replace(page, belongs=belonging_text(character.role, str(character.paid_for_by)))
    page = _with_companion_portraits(replace(page, fixed_status=_fixed_status(character.keeper)), character)
    return pdf_download(request, [page], character.name, onlooker=onlooker)


@require_safe
def pdf(request: Request, pk: int) -> HttpResponse:
    character = sheet_to_read(request, pk)
    return _live_pdf(request, character, onlooker=not (character.editable or is_gm(request.user, character.campaign)))


@login_not_required
@require_safe
@while_shared
def shared_pdf(request: HttpRequest, token: str) -> HttpResponse:
    return _live_pdf(request, shared_character(token), onlooker=True)


@require_safe
def revision_pdf(request: Request, pk: int, number: int) -> HttpResponse:
    found = revision_to_see(request, character_to_see(request, pk), number)
    portrait, campaign = portrait_of(found.character), str(found.campaign or "")
    page = Printed(shown_today(found), approval_date(found), portrait, campaign, waived_on(found))
    page = _with_companion_portraits(page, found.character)
    return pdf_download(request, [page], f"{found.sheet.profile.name} revision {number}")


@require_safe
def export(request: Request, pk: int, suffix: str) -> HttpResponse:
    character = sheet_to_see(request, pk)
    file = as_file(character)
    if suffix == ".hdc" and file.build.companions:
        suffix = ".zip"
    return download(WRITERS[suffix](file), character.name, suffix)


@require_safe
def stat_block(request: Request, pk: int) -> HttpResponse:
    character = sheet_to_see(request, pk)
    sheet = approval_status(character).sheet
    # A companion's is apart from its owner's, so that each pastes back as one sheet.
    sheets = [("", "", sheet), *((f"-{each.id}", each.name, each.sheet) for _, each in sheet.every_companion())]
    blocks = [
        (name, [(f"plain{key}", "Plain text", plain_block(own)), (f"markdown{key}", "Markdown", markdown_block(own))])
        for key, name, own in sheets
    ]
    return render(request, "characters/stat_block.html", {"character": character, "blocks": blocks})
