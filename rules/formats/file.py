"""What a character file holds, whatever its format."""

from dataclasses import dataclass, field

from pydantic import ConfigDict, TypeAdapter, ValidationError, with_config

from rules.build import Build, Original, XmlName
from rules.campaign import CampaignRules
from rules.checking import check_build, refusal


@with_config(ConfigDict(extra="forbid", ser_json_bytes="base64", val_json_bytes="base64"))
@dataclass(frozen=True, kw_only=True)
class CharacterFile:
    build: Build
    rules: CampaignRules = field(default_factory=CampaignRules)
    portrait: bytes = b""
    hdc: dict[XmlName, Original] = field(default_factory=dict)  # by tag: the root, CHARACTER_INFO, RULES and so on


@dataclass(frozen=True)
class Reading:
    """A file as read, with whatever its owner should be told about it."""

    file: CharacterFile
    notes: tuple[str, ...] = ()


FILE = TypeAdapter(CharacterFile)


def checked(file: CharacterFile) -> CharacterFile:
    """Hold a file made by a reader to the same limits as a native one, so that it can always be stored."""
    check_build(file.build)
    try:
        return FILE.validate_json(FILE.dump_json(file, exclude_defaults=True))
    except ValidationError as error:
        raise refusal(error) from None
