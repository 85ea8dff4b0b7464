"""Links for other people, which must not name an address that only this machine can reach."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest


def is_local(link: str) -> bool:
    return urlsplit(link).hostname in ("127.0.0.1", "localhost", "::1")


def public(request: HttpRequest, path: str) -> str:
    """Uses the host of this request, or SITE_URL if that host is localhost."""
    link = request.build_absolute_uri(path)
    return settings.SITE_URL + path if settings.SITE_URL and is_local(link) else link


def default_route_address() -> str:
    """Empty on a network with no gateway. Connecting a UDP socket only looks the route up, and sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))  # reserved for documentation, so no other route leads to it
            return str(probe.getsockname()[0])
    except OSError:
        return ""


def network_addresses() -> list[str]:
    """This machine's own: the default route's, then home networks, then the ranges of VPNs and containers."""
    found = {ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    usable = sorted(str(each) for each in found if not each.is_loopback and not each.is_link_local)
    routed = default_route_address()
    return sorted(
        usable, key=lambda each: (each != routed, not each.startswith("192.168."), not each.startswith("10."))
    )
