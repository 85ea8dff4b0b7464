"""Reads the settings that a host gives. One that cannot be used is refused by name."""

import os
import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
_HOST = re.compile(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:.]+\]")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def _words(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").split()


def _unusable(name: str, wanted: str) -> ImproperlyConfigured:
    """The value is not repeated, since it may hold a password."""
    return ImproperlyConfigured(f"{name} must be {wanted}.")


def switch(name: str) -> bool:
    value = text(name, "0").lower()
    if value not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise _unusable(name, "1 or 0")
    return value in ("1", "true", "yes", "on")


def port(name: str, default: int) -> int:
    value = text(name, str(default))
    if not (re.fullmatch("[0-9]{1,5}", value) and 0 < int(value) < 2**16):
        raise _unusable(name, "a port number")
    return int(value)


def time_zone(name: str) -> str:
    try:
        return ZoneInfo(text(name, "UTC")).key
    except (KeyError, ValueError, OSError):
        raise _unusable(name, "a time zone such as Europe/Paris") from None


def networks(name: str, default: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in _words(name, default)]
    except ValueError:
        raise _unusable(name, "a list of IP addresses or networks, such as 10.0.0.0/24") from None


def hosts(name: str) -> list[str]:
    names = [word.lower() for word in _words(name)]
    if not all(_HOST.fullmatch(each.removeprefix(".")) for each in names):
        raise _unusable(name, "a list of host names, with no scheme, port or *")
    return names


def host_of(address: SplitResult) -> str:
    return re.sub(r":\d*$", "", address.netloc)


def address(name: str) -> SplitResult:
    """Spelled as a browser spells it in an Origin header. Every part is empty when it is not set."""
    if not text(name):
        return urlsplit("")
    try:
        parts = urlsplit(text(name).lower().rstrip("/"))
        host = host_of(parts).encode("idna").decode()
        usual = parts.port in (None, {"http": 80, "https": 443}[parts.scheme])
        if _HOST.fullmatch(host) and not any(parts[2:]):
            return parts._replace(netloc=host if usual else f"{host}:{parts.port}")
    except (KeyError, ValueError):
        pass
    raise _unusable(name, "an address with no path, such as https://narosia.example.org")


def database(name: str, default: Path) -> dict[str, Any]:
    found: dict[str, Any]
    try:
        found = dict(dj_database_url.parse(text(name))) if text(name) else {"ENGINE": SQLITE, "NAME": default}
    except ValueError:
        found = {}
    if found.get("ENGINE") == SQLITE and found["NAME"] != ":memory:":
        # Without WAL and IMMEDIATE, writers that overlap fail instead of waiting their turn.
        options = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 30}
    elif found.get("ENGINE") == POSTGRESQL and found["NAME"]:
        # A database that has gone silent must not hold a worker for minutes.
        options = {"connect_timeout": 5, "tcp_user_timeout": 30_000, "keepalives_idle": 10, **found.get("OPTIONS", {})}
    else:
        raise _unusable(name, "like postgres://user:password@host/name or sqlite:////path/to/file")
    return found | {"OPTIONS": options, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
