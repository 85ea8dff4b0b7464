"""Adding, changing and retiring a campaign's house entries, and what their names may be."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from rules.campaign.campaign_rules import CampaignRules
from rules.campaign.house_entries import (
    MAX_HOUSE_ENTRIES,
    MAX_OPTIONS,
    HouseEntry,
    HouseModifier,
    HouseOption,
    HouseSkill,
    HouseTalent,
)
from rules.catalogue import Catalogue, Entry
from rules.catalogue.search import folded_singular
from rules.core.fields import RefusedError

H = TypeVar("H", bound=HouseEntry)

# Each has a meaning in a write-up, so a name that held one could not be pasted back.
_PUNCTUATION = ',;:()[]{}<>"“”'


def house_entry(rules: CampaignRules, key: str) -> HouseEntry | None:
    return next((each for each in rules.house_entries if each.key == key), None)


def check_wording(name: str) -> None:
    """For the name of an entry or of an option."""
    if marks := [each for each in name if each in _PUNCTUATION]:
        raise RefusedError(f"A name cannot hold “{marks[0]}”, which has a meaning in a write-up.")
    if not any(map(str.isalpha, name)):
        raise RefusedError("A name needs a letter.")


def without_punctuation(name: str) -> str:
    """Without what `check_wording` refuses."""
    return " ".join("".join(" " if each in _PUNCTUATION else each for each in name).split())


def with_entries(rules: CampaignRules, entries: Iterable[HouseEntry]) -> CampaignRules:
    """With just these, unchecked."""
    entries = tuple(entries)
    return replace(
        rules,
        house_skills=tuple(each for each in entries if isinstance(each, HouseSkill)),
        house_modifiers=tuple(each for each in entries if isinstance(each, HouseModifier)),
        house_talents=tuple(each for each in entries if isinstance(each, HouseTalent)),
    )


def _every_entry(catalogue: Catalogue) -> Iterator[Entry]:
    yield from catalogue.named.values()
    yield from catalogue.modifiers.values()
    for entry in catalogue.abilities.values():
        yield from entry.modifiers


def _alike(one: str, other: str) -> bool:
    return folded_singular(one) == folded_singular(other)


def namesake(name: str, rules: CampaignRules, key: str = "") -> Entry | None:
    """The entry, other than that of `key`, that a paste or a list of bans would take this name for."""
    for entry in _every_entry(rules.ruleset):
        names = (entry.name, entry.hdc_alias, *entry.also, *entry.read_as, *entry.implies)
        if entry.key != key and any(_alike(name, each) for each in names if each):
            return entry
    return None


def check_name(name: str, rules: CampaignRules, key: str = "") -> None:
    """`key` is that of the entry that is to have the name."""
    check_wording(name)
    if any(_alike(name, each.name) for each in rules.extra_characteristics):
        raise RefusedError(f"This campaign has a Characteristic called {name} already.")
    other = namesake(name, rules, key)
    if other is None:
        return
    if other.retired:
        raise RefusedError(f"You removed a house rule called {other.name}. Bring it back, or choose another name.")
    if other.house:
        raise RefusedError(f"This campaign has a house rule called {other.name} already.")
    raise RefusedError(f"That is a name of the standard {other.name}. Choose another, or change that one’s cost.")


def _with(entries: tuple[H, ...], new: H) -> tuple[H, ...]:
    if all(each.key != new.key for each in entries):
        return (*entries, new)
    return tuple(new if each.key == new.key else each for each in entries)


def _all_options(new: Iterable[HouseOption], old: Iterable[HouseOption]) -> tuple[HouseOption, ...]:
    options = {each.key: each for each in new}
    for each in old:
        options.setdefault(each.key, replace(each, retired=True))
    if len(options) > MAX_OPTIONS:
        raise RefusedError(f"A modifier has at most {MAX_OPTIONS} options, removed ones included.")
    return tuple(options.values())


def with_house_entry(rules: CampaignRules, new: HouseEntry) -> CampaignRules:
    """In the place of the one with its key, or else at the end. An option that it no longer lists is retired."""
    old = house_entry(rules, new.key)
    if old is None and len(rules.house_entries) >= MAX_HOUSE_ENTRIES:
        raise RefusedError(f"A campaign has at most {MAX_HOUSE_ENTRIES} house entries, removed ones included.")
    taken = any(each.key == new.key for each in _every_entry(rules.ruleset))
    if taken and type(old) is not type(new):
        raise RefusedError(f"Another entry has the key “{new.key}”.")
    if old is None or old.name != new.name:
        check_name(new.name, rules, new.key)
    if isinstance(new, HouseSkill):
        return replace(rules, house_skills=_with(rules.house_skills, new))
    if isinstance(new, HouseTalent):
        return replace(rules, house_talents=_with(rules.house_talents, new))
    new = replace(new, options=_all_options(new.options, old.options if isinstance(old, HouseModifier) else ()))
    return replace(rules, house_modifiers=_with(rules.house_modifiers, new))


def with_retired(rules: CampaignRules, key: str, *, retired: bool) -> CampaignRules:
    entry = house_entry(rules, key)
    return with_house_entry(rules, replace(entry, retired=retired)) if entry else rules
