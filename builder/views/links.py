"""Links for other people, which must not name an address that only this machine can reach."""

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


def network_addresses() -> list[str]:
    """This machine's own. Home networks come before the ranges that VPNs and containers tend to use."""
    found = {ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    usable = sorted(str(each) for each in found if not each.is_loopback and not each.is_link_local)
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")))
