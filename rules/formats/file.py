"""What a character file holds, whatever its format."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import ConfigDict, ValidationError, with_config

from rules.build import Build, Original, XmlName
from rules.build.sizes import MAX_RULES, size_of
from rules.campaign import CampaignRules
from rules.catalogue import Catalogue
from rules.catalogue.validation import check_build, refusal
from rules.core.fields import Key, RefusedError
from rules.core.stored import Stored

_with_pictures = with_config(ConfigDict(extra="forbid", ser_json_bytes="base64", val_json_bytes="base64"))


@_with_pictures
@dataclass(frozen=True, kw_only=True)
class CompanionExtras:
    """What a companion has beside its Build, as a character has in its file."""

    portrait: bytes = b""
    hdc: dict[XmlName, Original] = field(default_factory=dict)


@_with_pictures
@dataclass(frozen=True, kw_only=True)
class CharacterFile:
    build: Build
    rules: CampaignRules = field(default_factory=CampaignRules)
    portrait: bytes = b""
    hdc: dict[XmlName, Original] = field(default_factory=dict)  # by tag: the root, CHARACTER_INFO, RULES and so on
    companion_extras: dict[Key, CompanionExtras] = field(default_factory=dict)  # by the companion's id


@dataclass(frozen=True)
class Reading:
    """A file as read, with whatever its owner should be told about it."""

    file: CharacterFile
    notes: tuple[str, ...] = ()
    differences: tuple[str, ...] = ()  # those of the notes that set a figure in the text against ours


FILE = Stored(CharacterFile)


def check_file(file: CharacterFile, catalogue: Catalogue) -> None:
    wanted: dict[str, Any] = {"rules": True, "hdc": True, "companion_extras": {"__all__": {"hdc"}}}
    beside = FILE.adapter.dump_python(file, mode="json", include=wanted, exclude_defaults=True)
    check_build(file.build, catalogue, beside.get("hdc", {}) | beside.get("companion_extras", {}))
    if size_of(beside.get("rules")) > MAX_RULES:
        raise RefusedError(f"its rules are longer than {MAX_RULES // 1024} KB")


def checked(file: CharacterFile, catalogue: Catalogue) -> CharacterFile:
    """Hold a file made by a reader to the same limits as a native one, so that it can always be stored."""
    check_file(file, catalogue)
    try:
        return FILE.adapter.validate_json(FILE.adapter.dump_json(file, exclude_defaults=True))
    except ValidationError as error:
        raise refusal(error) from None
