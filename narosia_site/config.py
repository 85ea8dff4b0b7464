"""What a host may set, in the environment or in the data folder's settings file. docs/hosting.md explains each."""

import re
from functools import partial
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path
from pydantic import (
    BeforeValidator,
    Field,
    PlainValidator,
    StringConstraints,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
_HOST = r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:.]+\]"
_USUAL_PORTS = {"http": 80, "https": 443}


def _words(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def host_of(url: str) -> str:
    """Unlike `urlsplit(url).hostname`, an IPv6 address keeps its brackets."""
    return re.sub(r":\d*$", "", urlsplit(url).netloc)


# A leading dot allows subdomains.
Host = Annotated[str, StringConstraints(pattern=rf"^\.?({_HOST})$")]
Network = Annotated[IPv4Network | IPv6Network, PlainValidator(partial(ip_network, strict=False))]


class Config(BaseSettings):
    """Each field is named as its variable is. A description completes the refusal "NAME must be ..."."""

    model_config = SettingsConfigDict(
        case_sensitive=True, validate_default=False, env_ignore_empty=True, env_file_encoding="utf-8-sig"
    )

    NAROSIA_URL: str = Field(default="", description="an address with no path, such as https://narosia.example.org")
    NAROSIA_HOSTS: Annotated[list[Host], NoDecode, BeforeValidator(_words)] = Field(
        default=[], description="a list of host names, with no scheme, port or *"
    )
    NAROSIA_PROXIES: Annotated[list[Network] | None, NoDecode, BeforeValidator(_words)] = Field(
        default=None, description="a list of IP addresses or networks, such as 10.0.0.0/24"
    )
    NAROSIA_DATA_DIR: Path | None = None
    DATABASE_URL: str = Field(
        default="", description="like postgres://user:password@host/name or sqlite:////path/to/file"
    )
    NAROSIA_SECRET_KEY: str = ""
    NAROSIA_SMTP_HOST: str = ""
    NAROSIA_SMTP_USER: str = ""
    NAROSIA_SMTP_PASSWORD: str = ""
    NAROSIA_SMTP_PORT: int = Field(default=587, gt=0, lt=2**16, description="a port number")
    NAROSIA_SMTP_PLAIN: bool = Field(default=False, description="1 or 0")
    NAROSIA_MAIL_FROM: str = ""
    NAROSIA_TIME_ZONE: str = Field(default="UTC", description="a time zone such as Europe/Paris")
    NAROSIA_DEBUG: bool = Field(default=False, description="1 or 0")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, str]) -> dict[str, str]:
        """A blank variable counts as unset. Spaces around a value are dropped, except in a password."""
        stripped = {name: value if name.endswith("PASSWORD") else value.strip() for name, value in given.items()}
        return {name: value for name, value in stripped.items() if value}

    @field_validator("NAROSIA_TIME_ZONE")
    @classmethod
    def _known_time_zone(cls, name: str) -> str:
        try:
            return ZoneInfo(name).key
        except (KeyError, OSError) as error:
            raise ValueError from error

    @field_validator("NAROSIA_URL")
    @classmethod
    def _as_origin(cls, url: str) -> str:
        """Spelled as a browser spells it in an Origin header."""
        url = url.lower().rstrip("/")
        parts, host = urlsplit(url), host_of(url).encode("idna").decode()
        if parts.scheme not in _USUAL_PORTS or not re.fullmatch(_HOST, host):
            raise ValueError
        if parts.path or parts.query or parts.fragment:
            raise ValueError
        if parts.port in (None, _USUAL_PORTS[parts.scheme]):
            return f"{parts.scheme}://{host}"
        return f"{parts.scheme}://{host}:{parts.port}"

    @field_validator("DATABASE_URL")
    @classmethod
    def _names_a_lasting_database(cls, url: str) -> str:
        database = dj_database_url.parse(url)
        if database.get("ENGINE") not in (SQLITE, POSTGRESQL) or database["NAME"] in ("", ":memory:"):
            raise ValueError
        return url

    @property
    def data_folder(self) -> Path:
        named = self.NAROSIA_DATA_DIR
        return named.expanduser().resolve() if named else user_data_path("narosia", appauthor=False)

    @property
    def settings_file(self) -> Path | None:
        """With DATABASE_URL there is no data folder. A double click opens a `.txt` in an editor."""
        return None if self.DATABASE_URL else self.data_folder / "settings.txt"

    def database(self, default_file: Path) -> dict[str, Any]:
        """An entry for Django's DATABASES."""
        found: dict[str, Any] = {"ENGINE": SQLITE, "NAME": default_file}
        if self.DATABASE_URL:
            found = dict(dj_database_url.parse(self.DATABASE_URL))
        if found["ENGINE"] == SQLITE:
            # Without WAL and IMMEDIATE, writers that overlap fail instead of waiting their turn.
            options = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 30}
        else:
            # A database that has gone silent must not hold a worker for minutes.
            options = {"connect_timeout": 5, "tcp_user_timeout": 30_000, "keepalives_idle": 10}
            options |= found.get("OPTIONS", {})
        return found | {"OPTIONS": options, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def _fault(error: ValidationError) -> str:
    """The value is not repeated, since it may hold a password."""
    name = str(error.errors()[0]["loc"][0])
    if name not in Config.model_fields:
        return f"{name} is not a setting. Check its spelling and its capitals."
    return f"{name} must be {Config.model_fields[name].description}."


def read_config() -> Config:
    """The environment says where the file is, and wins over it."""
    try:
        environment = Config()
    except ValidationError as error:
        raise ImproperlyConfigured(_fault(error)) from None
    file = environment.settings_file
    try:
        both = Config(_env_file=file)  # type: ignore[call-arg]
    except ValidationError as error:
        raise ImproperlyConfigured(f"{file}: {_fault(error)}") from None
    except UnicodeDecodeError:
        raise ImproperlyConfigured(f"{file} must be saved as plain text, in UTF-8.") from None
    if both.settings_file != file:
        raise ImproperlyConfigured(f"{file}: NAROSIA_DATA_DIR and DATABASE_URL can be set only in the environment.")
    return both
