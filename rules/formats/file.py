"""What a character file holds, whatever its format."""

from dataclasses import dataclass, field

from pydantic import ConfigDict, ValidationError, with_config

from rules.build import Build, Original, XmlName
from rules.build.sizes import MAX_RULES, size_of
from rules.campaign import CampaignRules
from rules.catalogue import Catalogue
from rules.catalogue.validation import check_build, refusal
from rules.core.fields import RefusedError
from rules.core.stored import Stored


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
    differences: tuple[str, ...] = ()  # those of the notes that set a figure in the text against ours


FILE = Stored(CharacterFile)


def check_file(file: CharacterFile, catalogue: Catalogue) -> None:
    beside = FILE.adapter.dump_python(file, mode="json", include={"rules", "hdc"}, exclude_defaults=True)
    check_build(file.build, catalogue, beside.get("hdc"))
    if size_of(beside.get("rules")) > MAX_RULES:
        raise RefusedError(f"its rules are longer than {MAX_RULES // 1024} KB")


def checked(file: CharacterFile, catalogue: Catalogue) -> CharacterFile:
    """Hold a file made by a reader to the same limits as a native one, so that it can always be stored."""
    check_file(file, catalogue)
    try:
        return FILE.adapter.validate_json(FILE.adapter.dump_json(file, exclude_defaults=True))
    except ValidationError as error:
        raise refusal(error) from None
