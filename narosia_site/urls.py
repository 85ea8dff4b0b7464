import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import include, path
from django.views.defaults import server_error

from narosia_site.logs import DATABASE_GONE

urlpatterns = [path("", include("builder.urls"))]


def handler500(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), DATABASE_GONE):
        return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "5"})
    return server_error(request)
