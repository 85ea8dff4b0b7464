"""What can be bought, and how a player's choice finds its entry."""

from collections.abc import Iterable, Iterator

from rules.build import Choice, Section
from rules.catalogue.catalogue import Catalogue
from rules.catalogue.entry import Entry, EntryKind

__all__ = ["Catalogue", "Entry"]

CUSTOM_ADDER = Entry(key="custom", name="Custom Adder", hdc="GENERIC_OBJECT", custom=True, adjustable=True)
CUSTOM_KEYS: dict[Section, str] = {
    "characteristics": "custom-characteristic",
    "skills": "custom-skill",
    "perks": "custom-perk",
    "talents": "custom-talent",
    "martial_arts": "custom-maneuver",
    "powers": "custom-power",
    "complications": "custom-complication",
    "equipment": "custom-power",
}
_HOMES: dict[EntryKind, Section] = {
    "characteristic": "characteristics",
    "skill": "skills",
    "enhancer": "skills",
    "perk": "perks",
    "talent": "talents",
    "maneuver": "martial_arts",
    "complication": "complications",
}


def home_section(entry: Entry) -> Section:
    """The section in which an entry is normally bought."""
    return entry.section or _HOMES.get(entry.kind, "powers")


def option_of(entry: Entry, choice: Choice) -> Entry | None:
    if entry.banded:
        return next((option for option in entry.options if choice.levels <= option.up_to), entry.options[-1])
    return entry.options_by_key.get(choice.option)


def adders_of(entry: Entry, choice: Choice) -> tuple[Entry, ...]:
    """The adders on offer, which can depend on the option chosen."""
    option = option_of(entry, choice)
    return option.adders + entry.adders if option else entry.adders


def nested(adders: Iterable[Entry]) -> Iterator[Entry]:
    """These adders and, after them, those in their groups."""
    adders = tuple(adders)
    yield from adders
    for adder in adders:
        yield from nested(adder.adders)


def adder_entry(offered: Iterable[Entry], key: str) -> Entry:
    return next((adder for adder in nested(offered) if adder.key == key), CUSTOM_ADDER)
