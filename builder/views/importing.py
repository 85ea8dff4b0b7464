"""Importing files. The report is kept in the session, so that reloading or resending imports nothing."""

import secrets
from hashlib import sha256
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from builder.forms.characters import ImportForm
from builder.operations.tokens import token_for
from builder.queries.access import Request
from builder.transfer import importing
from builder.transfer.importing import ImportReport
from builder.views.edits import token_of
from builder.views.heavy import heavy_post
from rules.core.fields import MAX_UPLOAD
from rules.core.progress import with_progress
from rules.wording.points import total_text

_IMPORTS_KEPT = 5


def _as_json(report: ImportReport) -> dict[str, Any]:
    sheet = report.sheet
    if report.character is None or sheet is None:
        return {"filename": report.filename, "refusal": report.refusal}
    return {
        "filename": report.filename,
        "character": {"pk": report.character.pk, "name": str(report.character)},
        "points": total_text(sheet.points),
        "parts": [
            {"name": part.name, "section": part.section, "abilities": len(part.rows), "points": part.points}
            for part in sheet.parts
            if part.rows
        ],
        "unpriced": [{"id": row.id, "title": row.title, "why": row.unpriced} for row in sheet.rows() if row.unpriced],
        "notes": report.notes,
    }


def _stored_session(request: Request) -> SessionStore:
    """As it is now. The request's own was read before it waited, and another window may have imported since."""
    return SessionStore(request.session.session_key)


def _import(request: Request, form: ImportForm) -> HttpResponse:
    files = [(upload.name, upload.read(MAX_UPLOAD + 1)) for upload in form.cleaned_data["uploads"]]
    campaign, kind = form.cleaned_data["campaign"], form.kind()
    sent = (str(campaign and campaign.pk), kind, *(f"{name} {sha256(data).hexdigest()}" for name, data in files))
    key = token_for(token_of(request), *sent) or secrets.token_hex(6)
    if key not in _stored_session(request).get("imports", {}):
        imported = importing.import_files(request.user, files, campaign, kind)
        reports = list(map(_as_json, with_progress(imported, "Pricing sheet")))
        session = _stored_session(request)
        session["imports"] = dict([*session.get("imports", {}).items(), (key, reports)][-_IMPORTS_KEPT:])
        session.save()
    # The form under the report offers the same choices for the next files.
    query = {"report": key} | {name: form.data[name] for name in ("campaign", "npc") if form.data.get(name)}
    return redirect(reverse("import", query=query))


@heavy_post
def import_files(request: Request) -> HttpResponse:
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = ImportForm(request.user, *posted, initial=request.GET.dict())
    if form.is_valid():
        return _import(request, form)
    reports = request.session.get("imports", {}).get(request.GET.get("report"), [])
    came_in = sum("character" in report for report in reports)
    context = {"form": form, "reports": reports, "came_in": came_in, "refused": len(reports) - came_in}
    return render(request, "characters/import.html", context | {"token": secrets.token_hex(12)})
