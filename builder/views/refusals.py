"""The answer to a RefusedError that a view lets out, so that no view need catch one."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from builder.queries.access import Request
from builder.views.reporting import sentence
from rules.core.fields import RefusedError


def refuse(request: Request, cause: RefusedError) -> HttpResponse:
    """A script gets the sentence alone. A form leads back to its page, where unsent.js puts back what was typed."""
    context, page = {"cause": sentence(cause)}, request.POST.get("posted_from")
    if request.htmx:
        return render(request, "refused.html#sentence", context, status=422)
    if page and url_has_allowed_host_and_scheme(page, allowed_hosts=None):
        messages.error(request, sentence(cause))
        return HttpResponseRedirect(page)
    return render(request, "refused.html", context, status=422)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: Request, exception: Exception) -> HttpResponse | None:
        return refuse(request, exception) if isinstance(exception, RefusedError) else None
