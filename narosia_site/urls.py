import sys

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import include, path
from django.views.defaults import server_error

from narosia_site import disk
from narosia_site.logs import DATABASE_GONE

urlpatterns = [path("", include("builder.urls"))]


def handler400(request: HttpRequest, exception: Exception) -> HttpResponse:
    context = {
        "cause": type(exception).__name__,
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        "most_fields": f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,}",
        "most_text": settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
    }
    return HttpResponse(render_to_string("400.html", context), status=400)


def handler500(request: HttpRequest) -> HttpResponse:
    if disk.is_full(sys.exception()):
        return HttpResponse(render_to_string("507.html"), status=507)
    if isinstance(sys.exception(), DATABASE_GONE):
        return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "5"})
    return server_error(request)
