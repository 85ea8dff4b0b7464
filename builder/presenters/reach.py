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


class AddressRange(StrEnum):
    """Where an address has a meaning."""

    COMPUTER = auto()
    NETWORK = auto()
    INTERNET = auto()


@dataclass(frozen=True)
class Reachability:
    address: str
    verdict: str  # templates/site/reach.html words each
    is_plain_http: bool
    # The site's public address, if the links on this visit carry another.
    better_address: str


def _range_of(host: str) -> AddressRange:
    try:
        address = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return AddressRange.COMPUTER
        return AddressRange.NETWORK if "." not in host or host.endswith(_HOME_ENDINGS) else AddressRange.INTERNET
    if address.is_loopback or address.is_unspecified:
        return AddressRange.COMPUTER
    return AddressRange.INTERNET if address.is_global else AddressRange.NETWORK


def _own_addresses() -> set[str]:
    return {ip.ip if isinstance(ip.ip, str) else ip.ip[0] for each in ifaddr.get_adapters() for ip in each.ips}


def _visitor(request: HttpRequest) -> AddressRange:
    client = client_address(request)
    return AddressRange.COMPUTER if client in _own_addresses() else _range_of(client)


def _verdict(request: HttpRequest, address: str) -> str:
    host = urlsplit(address).hostname or ""
    came_by_it = address == f"{request.scheme}://{request.get_host()}"
    listens_only_here = (
        settings.LISTENS_ON not in ("", "0.0.0.0", "::") and _range_of(settings.LISTENS_ON) == AddressRange.COMPUTER
    )
    if _range_of(host) == AddressRange.COMPUTER:
        if "X-Forwarded-For" in request.headers:
            return "proxy without address"
        return "only this computer" if listens_only_here or not settings.LISTENS_ON else "no network at start"
    if came_by_it and _visitor(request) == AddressRange.INTERNET and _range_of(host) == AddressRange.INTERNET:
        return "internet, seen"
    if _range_of(host) == AddressRange.INTERNET:
        return "internet, used" if came_by_it else "internet, not seen"
    if came_by_it:
        return "network, not seen" if _visitor(request) == AddressRange.COMPUTER else "network, seen"
    if listens_only_here:
        return "not listening"
    if host.replace(".", "").isdigit() and host not in _own_addresses():
        return "address changed"
    return "network, not seen"


def reach(request: HttpRequest, address: str) -> Reachability:
    """`address` is how the invite links begin on this visit."""
    public = _range_of(urlsplit(settings.SITE_URL).hostname or "") == AddressRange.INTERNET
    return Reachability(
        address=address,
        verdict=_verdict(request, address),
        is_plain_http=address.startswith("http:")
        and _range_of(urlsplit(address).hostname or "") == AddressRange.INTERNET,
        better_address=settings.SITE_URL if public and address != settings.SITE_URL else "",
    )
