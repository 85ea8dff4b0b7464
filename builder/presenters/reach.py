"""Whether friends can reach the invite links, from what the server knows. It fetches nothing to find out."""

from dataclasses import dataclass
from enum import StrEnum, auto
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

from narosia_site.middleware import client_address

_HOME_ENDINGS = (".local", ".lan", ".home", ".home.arpa", ".internal")


class Scope(StrEnum):
    """Where an address has a meaning."""

    COMPUTER = auto()
    NETWORK = auto()
    INTERNET = auto()


@dataclass(frozen=True)
class Reach:
    address: str
    verdict: str  # templates/site/reach.html words each
    is_plain_http: bool
    # The site's public address, if the links on this visit carry another.
    better_address: str


def _scope(host: str) -> Scope:
    try:
        address = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return Scope.COMPUTER
        return Scope.NETWORK if "." not in host or host.endswith(_HOME_ENDINGS) else Scope.INTERNET
    if address.is_loopback or address.is_unspecified:
        return Scope.COMPUTER
    return Scope.INTERNET if address.is_global else Scope.NETWORK


def _own_addresses() -> set[str]:
    return {ip.ip if isinstance(ip.ip, str) else ip.ip[0] for each in ifaddr.get_adapters() for ip in each.ips}


def _visitor(request: HttpRequest) -> Scope:
    client = client_address(request)
    return Scope.COMPUTER if client in _own_addresses() else _scope(client)


def _verdict(request: HttpRequest, address: str) -> str:
    host = urlsplit(address).hostname or ""
    came_by_it = address == f"{request.scheme}://{request.get_host()}"
    listens_only_here = (
        settings.LISTENS_ON not in ("", "0.0.0.0", "::") and _scope(settings.LISTENS_ON) == Scope.COMPUTER
    )
    if _scope(host) == Scope.COMPUTER:
        if "X-Forwarded-For" in request.headers:
            return "proxy without address"
        return "only this computer" if listens_only_here or not settings.LISTENS_ON else "no network at start"
    if came_by_it and _visitor(request) == Scope.INTERNET and _scope(host) == Scope.INTERNET:
        return "internet, seen"
    if _scope(host) == Scope.INTERNET:
        return "internet, used" if came_by_it else "internet, not seen"
    if came_by_it:
        return "network, not seen" if _visitor(request) == Scope.COMPUTER else "network, seen"
    if listens_only_here:
        return "not listening"
    if host.replace(".", "").isdigit() and host not in _own_addresses():
        return "address changed"
    return "network, not seen"


def reach(request: HttpRequest, address: str) -> Reach:
    """`address` is how the invite links begin on this visit."""
    public = _scope(urlsplit(settings.SITE_URL).hostname or "") == Scope.INTERNET
    return Reach(
        address=address,
        verdict=_verdict(request, address),
        is_plain_http=address.startswith("http:") and _scope(urlsplit(address).hostname or "") == Scope.INTERNET,
        better_address=settings.SITE_URL if public and address != settings.SITE_URL else "",
    )
