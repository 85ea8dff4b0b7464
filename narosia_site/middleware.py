"""What hosting adds to every request."""

import logging
import re
from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from builder.models import User
from narosia_site import disk
from narosia_site.logs import first_line

Handler = Callable[[HttpRequest], HttpResponse]
_log = logging.getLogger(__name__)
_MAX_ANONYMOUS_REQUEST = 64 * 1024
_TEXT = re.compile("text/|application/json|image/svg")


def _fault() -> str:
    try:
        User.objects.exists()
        return "" if disk.has_room() else disk.FULL
    except (DatabaseError, InterfaceError) as error:
        _log.error("The database is not answering: %s", first_line(error))
        return disk.FULL if disk.is_full(error) else "the database is not answering"


def health(get_response: Handler) -> Handler:
    """Not a view, because a load balancer asks by IP address and without HTTPS, which views refuse."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info not in ("/health", "/health/"):
            return get_response(request)
        fault = _fault()
        status = 503 if fault else 200
        return HttpResponse(f"{fault or 'ok'}\n", "text/plain", status, headers={"Cache-Control": "no-store"})

    return middleware


def uncached_redirects(get_response: Handler) -> Handler:
    """A browser would keep the redirect to HTTPS for good, and a tunnel's address lasts for one evening."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 301:
            add_never_cache_headers(response)
        return response

    return middleware


def limit_body(get_response: Handler) -> Handler:
    """Refuses before anything is read. Django reads no more than the stated length, whatever is sent."""

    def middleware(request: HttpRequest) -> HttpResponse:
        stated = request.META.get("CONTENT_LENGTH") or "0"
        if not re.fullmatch("[0-9]{1,18}", str(stated)):
            return HttpResponse(status=400)
        length = int(stated)
        signed_out = length > _MAX_ANONYMOUS_REQUEST and not request.user.is_authenticated
        if signed_out and request.htmx:  # type: ignore[attr-defined]
            return HttpResponse(status=401)
        if signed_out or length > settings.MAX_REQUEST:
            return render(request, "413.html", {"megabytes": settings.MAX_REQUEST // 2**20}, status=413)
        return get_response(request)

    return middleware


class CompressText(GZipMiddleware):
    """Fonts, pictures and PDFs are compressed already, and a range of a file cannot be."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        worth_it = response.status_code == 200 and _TEXT.match(response.get("Content-Type", ""))
        return super().process_response(request, response) if worth_it else response


def _ip(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address


def client_address(request: HttpRequest) -> str:
    """For the sign-in throttle. X-Forwarded-For is believed only as far back as our own proxies wrote it."""
    # A peer on a Unix socket has no address, and is on this machine.
    client = _ip(request.META.get("REMOTE_ADDR", "")) or IPv4Address("127.0.0.1")
    for hop in reversed(request.headers.get("X-Forwarded-For", "").split(",")):
        if not any(client in network for network in settings.PROXIES) or not (sender := _ip(hop)):
            break
        client = sender
    # One IPv6 customer holds a whole /64, and could otherwise guess from each address in turn.
    return str(IPv6Network((int(client), 64), strict=False)[0] if client.version == 6 else client)
