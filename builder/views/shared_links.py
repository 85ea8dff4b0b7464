"""The pages behind a read-only link."""

from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

SharedView = Callable[..., HttpResponse]


def while_shared(view: SharedView) -> SharedView:
    """A link that was revoked gets the same answer as one that never was, so it tells a stranger nothing."""

    @wraps(view)
    def answer(request: HttpRequest, token: str) -> HttpResponse:
        try:
            return view(request, token)
        except Http404:
            return render(request, "characters/not_shared.html", status=404)

    return answer
