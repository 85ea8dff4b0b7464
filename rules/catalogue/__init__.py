"""What can be bought, and how a player's choice finds its entry."""

from collections.abc import Iterable, Iterator
from functools import cache

from rules.build import Choice, Section
from rules.catalogue.entry import Entry, EntryKind
from rules.catalogue.load import entries

__all__ = ["Entry"]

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


def abilities() -> dict[str, Entry]:
    return entries(modifiers=False)


def modifiers() -> dict[str, Entry]:
    """The general modifiers; an entry may offer further ones of its own."""
    return entries(modifiers=True)


@cache
def characteristics() -> dict[str, Entry]:
    return {key: entry for key, entry in abilities().items() if entry.kind == "characteristic" and not entry.custom}


def home(entry: Entry) -> Section:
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


def modifier_entry(owner: Entry, key: str) -> Entry:
    """The owner's own modifier of that key, else the general one, else the custom one."""
    for own in owner.modifiers:
        if own.key == key:
            return own
    general = modifiers()
    return general.get(key) or general["custom"]
