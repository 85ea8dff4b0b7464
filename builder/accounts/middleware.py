from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Every view needs a sign-in unless it is marked otherwise."""

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        # The browser would follow a redirect, and the editor would take the sign-in page for a save.
        if request.htmx:  # type: ignore[attr-defined]
            return HttpResponse(status=401)
        # A form's own address may take only a POST, so signing in leads back to the page that the form was on.
        if page := request.POST.get("posted_from"):
            messages.warning(request, "Your sign-in had expired, so nothing was done. Sign in, and send it again.")
            return redirect_to_login(page)
        return super().handle_no_permission(request, view_func)


def never_stale(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Pages are private and change often, so Back must fetch them again."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return middleware
