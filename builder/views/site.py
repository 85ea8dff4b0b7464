"""The owner's Site page."""

from contextlib import suppress
from tempfile import SpooledTemporaryFile

from django.conf import settings
from django.db import DatabaseError
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from builder.accounts.trying_mail import send_test
from builder.forms.accounts import ConfirmedForm
from builder.presenters.reach import reach
from builder.presenters.site import site_page
from builder.queries.access import Request, owner_only
from builder.transfer.backups import file
from builder.views import links
from builder.views.heavy import heavy
from narosia_site.records.models import SiteRecord

_IN_MEMORY = 16 * 2**20  # so that most sites need no disk for it


@heavy
def _backup(request: Request) -> FileResponse:
    """Made whole before any is sent, so that a failure cannot pass for a backup."""
    made = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 - the response closes it
    file.write_into(made)
    made.seek(0)
    with suppress(DatabaseError):  # the disk may be full, which is when a backup is most wanted
        SiteRecord.note(SiteRecord.Event.DOWNLOAD)
    name = f"site-{timezone.localtime():%Y-%m-%d-%H%M}.narosia"
    return FileResponse(made, as_attachment=True, filename=name, content_type="application/octet-stream")


@require_http_methods(["GET", "POST"])
def site(request: Request) -> HttpResponseBase:
    owner_only(request)
    form = ConfirmedForm(request)
    if form.is_valid():
        return _backup(request)
    address = links.public(request, "/").rstrip("/")
    return render(request, "site/site.html", {"form": form, "reach": reach(request, address), **site_page()})


@require_POST
def test_mail(request: Request) -> HttpResponse:
    owner_only(request)
    if settings.EMAIL_HOST and request.user.email:
        SiteRecord.note(SiteRecord.Event.TEST_MAIL, send_test(request.user))
    return redirect(reverse("site") + "#mail")
