"""The server's half of static/js/unsent.js, which keeps a form's text until the server has accepted it."""

from collections.abc import Callable
from datetime import timedelta

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse


class _UnsentForm(forms.Form):
    unsent = forms.RegexField(r"\A[0-9a-z]{1,40}\Z")


def _reports_an_error(request: HttpRequest) -> bool:
    storage = messages.get_messages(request)
    found = any(message.level == messages.ERROR for message in storage)
    storage.used = False  # type: ignore[union-attr]  # reading them must not keep them from the next page
    return found


def acknowledge(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """A redirect with no error message means that the form was accepted. A cookie then names the text to forget."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 302 and request.method == "POST" and request.user.is_authenticated:
            form = _UnsentForm(request.POST)
            if form.is_valid() and not _reports_an_error(request):
                response.set_cookie(
                    f"accepted-{form.cleaned_data['unsent']}", "1", max_age=timedelta(days=1), samesite="Lax"
                )
        return response

    return middleware
