"""Libraries in and out: our own JSON, and HERO Designer's prefabs and package deals. See `docs/file-formats.md`."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from itertools import count
from pathlib import PurePath
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from rules.build import Ability, Build, Profile, edits
from rules.build.sizes import check_list_items
from rules.campaign import CampaignRules, ExtraCharacteristic, QuickStartStep, standard_ruleset
from rules.campaign.extra_characteristics import MAX_EXTRAS, Extras, used_by
from rules.campaign.house_changes import with_entries
from rules.campaign.house_entries import MAX_HOUSE_ENTRIES, HouseModifier, HouseSkill, HouseTalent
from rules.catalogue import Catalogue, home_section
from rules.catalogue.validation import Ids, check_build, check_depth
from rules.core.fields import Count, Key, RefusedError, strict
from rules.core.stored import VERSION, Stored
from rules.core.uploads import text_of
from rules.effects.equipment.gear import is_folder
from rules.formats import native
from rules.formats.carrying.used import entries_with, keys_in, with_entries_of
from rules.formats.documents import document_of, validated
from rules.formats.guessing import with_guesses
from rules.formats.hdc.reading import read_bundle
from rules.formats.vetting import vetted
from rules.library.creatures import profile_of, with_build
from rules.library.items import CREATURE, LONGEST_SUMMARY, Item, group_named, is_touched, item_from, slug, unmarked

FORMAT = "narosia-library"
MAX_ITEMS = 2000


class LibraryFile(NamedTuple):
    """A file as read. What it does not state is None or empty."""

    items: list[Item]
    notes: tuple[str, ...] = ()  # for the GM
    exact: bool = False  # its items state every field, and their ids say which starter entries they are
    headings: Mapping[str, str] = {}  # by item id, the List of a prefab that held it
    removed: tuple[str, ...] = ()
    quick_start_steps: tuple[QuickStartStep, ...] | None = None
    starting_silver: int | None = None
    extra_characteristics: Extras = ()
    rules: CampaignRules = CampaignRules()  # those that its items were made under, as far as it says
    is_set_up: bool = False  # it states all of them


@strict
@dataclass(frozen=True, kw_only=True)
class LibrarySettings:
    """What a file holds beside its items."""

    quick_start_steps: tuple[QuickStartStep, ...] | None = None
    starting_silver: Count | None = None
    extra_characteristics: Annotated[tuple[ExtraCharacteristic, ...], Field(max_length=MAX_EXTRAS)] = ()
    removed: Annotated[tuple[Key, ...], Field(max_length=MAX_ITEMS)] = ()  # the ids of starter entries
    # Those that the items use. A set-up has them in its rules.
    house_skills: Annotated[tuple[HouseSkill, ...], Field(max_length=MAX_HOUSE_ENTRIES)] = ()
    house_modifiers: Annotated[tuple[HouseModifier, ...], Field(max_length=MAX_HOUSE_ENTRIES)] = ()
    house_talents: Annotated[tuple[HouseTalent, ...], Field(max_length=MAX_HOUSE_ENTRIES)] = ()
    rules: CampaignRules | None = None  # only in a set-up


SETTINGS = Stored(LibrarySettings)
_ABILITY, _ITEM = Stored(Ability), Stored(Item)
_STARTER = ("templates", "spells", "abilities", "complications", "equipment")
_BESTIARY = ("folk", "beasts", "dead", "monsters")


def _home(key: object, catalogue: Catalogue) -> str:
    entry = catalogue.abilities.get(key) if isinstance(key, str) else None
    return home_section(entry) if entry else "powers"


def _ability_text(ability: Ability, section: str, indent: str, catalogue: Catalogue, *, ids: bool) -> str:
    """One line, and one more for each member. A section that goes without saying is left out."""
    fields = _ABILITY.unstamped(replace(ability, members=()))
    if not ids:
        del fields["id"]
    if ability.section == (section or _home(ability.key, catalogue)):
        del fields["section"]
    text = indent + json.dumps(
        {key: fields.pop(key) for key in ("name", "key") if key in fields} | fields, ensure_ascii=False
    )
    members = ",\n".join(
        _ability_text(member, ability.section, indent + "  ", catalogue, ids=ids) for member in ability.members
    )
    return f'{text[:-1]}, "members": [\n{members}\n{indent}]}}' if members else text


def _item_text(item: Item, catalogue: Catalogue) -> str:
    heading = json.dumps(_ITEM.unstamped(replace(item, abilities=())), ensure_ascii=False)
    ids = any(map(edits.referred_to, item.abilities))
    held = (each for each in item.abilities if item.creature or is_touched(each))
    abilities = ",\n".join(_ability_text(unmarked(each), "", "    ", catalogue, ids=ids) for each in held)
    return f'  {heading[:-1]}, "abilities": [\n{abilities}\n  ]}}'


def write_library(
    items: Iterable[Item], rules: CampaignRules | None = None, removed: Iterable[str] = (), *, with_rules: bool = False
) -> bytes:
    """`rules` are the campaign's, and `removed` the ids of the starter entries that it has removed.

    `with_rules` makes it the campaign's whole set-up.
    """
    items, settings = list(items), LibrarySettings(removed=tuple(removed))
    if with_rules:
        settings = replace(settings, rules=rules)
    elif rules:
        abilities = [ability for item in items for ability in item.abilities]
        used = with_entries(rules, entries_with(keys_in(abilities), rules))
        settings = replace(
            settings,
            quick_start_steps=rules.quick_start_steps,
            starting_silver=rules.starting_silver,
            extra_characteristics=used_by(abilities, rules.extra_characteristics),
            house_skills=used.house_skills,
            house_modifiers=used.house_modifiers,
            house_talents=used.house_talents,
        )
    stated = SETTINGS.unstamped(settings)
    lines = "".join(f'"{name}": {json.dumps(value, ensure_ascii=False)},\n' for name, value in stated.items())
    catalogue = rules.ruleset if rules else standard_ruleset()
    listed = ",\n".join(_item_text(each, catalogue) for each in items)
    text = f'{{"format": "{FORMAT}", "version": {VERSION},\n{lines}"items": [\n{listed}\n]}}\n'
    return native.fitting_an_upload(text.encode())


def _filled(abilities: Any, section: object, ids: Iterator[int], catalogue: Catalogue, depth: int = 1) -> Any:
    """With the ids and sections that a file may leave out. Anything misshapen is left for validation to name."""
    if not isinstance(abilities, list) or not all(isinstance(each, dict) for each in abilities):
        return abilities
    filled = []
    for ability in abilities:
        check_depth(depth)
        own = {"id": str(next(ids)), "section": section or _home(ability.get("key"), catalogue)} | ability
        filled.append(own | {"members": _filled(own.get("members", []), own["section"], ids, catalogue, depth + 1)})
    return filled


def _read_item(stored: Any, version: int, catalogue: Catalogue) -> Item:
    check_list_items(stored)
    if isinstance(stored, dict):
        abilities = _filled(stored.get("abilities", []), "", count(1), catalogue)
        stored = stored | {"abilities": abilities}
        if version == 1:
            stored.setdefault("id", slug(str(stored.get("name", ""))))
    item = validated(_ITEM, stored, version)
    return replace(item, abilities=vetted(item.abilities, Ids(catalogue), catalogue))


def _rules_in(settings: LibrarySettings) -> CampaignRules:
    return settings.rules or CampaignRules(
        extra_characteristics=settings.extra_characteristics,
        house_skills=settings.house_skills,
        house_modifiers=settings.house_modifiers,
        house_talents=settings.house_talents,
    )


def read_json(data: bytes, into: CampaignRules | None, what: str = "library") -> LibraryFile:
    version, document = document_of(data, FORMAT, what)
    stored = document.pop("items", None)
    check_list_items(document)
    settings = validated(SETTINGS, document, version)
    rules = with_entries_of(_rules_in(settings), into)
    catalogue = rules.ruleset
    _check_extras(rules.extra_characteristics, catalogue)
    if not isinstance(stored, list):
        raise RefusedError('it has no list of "items"')
    _check_count(stored)
    items = []
    for number, each in enumerate(stored, 1):
        try:
            item = _checked(_read_item(each, version, catalogue), catalogue)
        except RefusedError as cause:
            raise RefusedError(f"item {number}: {cause}") from None
        items.append(replace(item, abilities=with_guesses(item.abilities, catalogue)) if version == 1 else item)
    stated = settings.rules or settings
    used = used_by((ability for item in items for ability in item.abilities), rules.extra_characteristics)
    return LibraryFile(
        _with_unique_ids(items, catalogue),
        exact=version > 1,
        removed=settings.removed,
        quick_start_steps=stated.quick_start_steps,
        starting_silver=stated.starting_silver,
        extra_characteristics=used if settings.rules else settings.extra_characteristics,
        rules=rules,
        is_set_up=settings.rules is not None,
    )


def _check_extras(extras: Extras, catalogue: Catalogue) -> None:
    names = {"", *(entry.name.casefold() for entry in catalogue.characteristics.values())}
    labels = set()
    for extra in extras:
        name, label = extra.name.strip().casefold(), extra.label.casefold()
        if name in names or label in labels or extra.cost < 0:
            raise RefusedError(f"Extra Characteristic “{extra.name[:60]}” needs its own name, and a cost of 0 or more")
        names.add(name)
        labels.add(label)


def _with_unique_ids(items: Iterable[Item], catalogue: Catalogue) -> list[Item]:
    ids = Ids(catalogue)
    return [replace(item, id=ids.give(item.id)) for item in items]


def _check_count(items: list[Any]) -> None:
    if len(items) > MAX_ITEMS:
        raise RefusedError(f"a library holds at most {MAX_ITEMS:,} items")


def _checked(item: Item, catalogue: Catalogue) -> Item:
    build = Build(profile=profile_of(item) if item.creature else Profile(), abilities=item.abilities)
    check_build(build, catalogue)
    if not item.name.strip() or not slug(item.kind):
        raise RefusedError("it needs a name and a kind")
    if item.creature:
        return with_build(replace(item, kind=CREATURE, suits=(), entry_keys={}), build)
    return replace(item, kind=slug(item.kind), name=item.name.strip(), abilities=tuple(map(unmarked, item.abilities)))


def _loose(abilities: Iterable[Ability], rules: CampaignRules, heading: str = "") -> Iterator[tuple[Item, str]]:
    """A prefab's Lists are only its headings."""
    for ability in abilities:
        if is_folder(ability) and not group_named(ability.name or ability.label):
            yield from _loose(ability.members, rules, ability.name or ability.label)
        elif ability.section != "characteristics" or ability.levels:
            summary = " ".join(ability.notes.split())[:LONGEST_SUMMARY]
            yield replace(item_from(ability, rules), summary=summary), heading


def _read_bundle(filename: str, data: bytes, template_kind: str, into: CampaignRules) -> LibraryFile:
    is_package, reading = read_bundle(data, into)
    build, rules = reading.file.build, reading.file.rules
    name = build.profile.name or PurePath(filename).stem or "Package deal"
    whole = Item(id=slug(name), kind=template_kind, name=name[:200], abilities=build.abilities)
    found = [(whole, "")] if is_package else list(_loose(build.abilities, rules))
    _check_count(found)
    items = _with_unique_ids((_checked(item, rules.ruleset) for item, _ in found), rules.ruleset)
    headings = {item.id: heading for item, (_, heading) in zip(items, found, strict=True)}
    return LibraryFile(items, reading.notes, headings=headings, rules=rules)


def read_library(
    filename: str, data: bytes, template_kind: str = "archetype", into: CampaignRules | None = None
) -> LibraryFile:
    """A library file, a prefab or a package deal. Ids are unique in the result.

    `into` is the rules of the campaign that imports it, whose entries it may name.
    """
    rules = into or CampaignRules()
    if text_of(data)[0] in "{[" or filename.lower().endswith(".json"):
        file = read_json(data, rules)
    else:
        file = _read_bundle(filename, data, template_kind, rules)
    if not file.items and not file.removed:
        raise RefusedError("it holds no items")
    return file


def _shipped(folder: str, names: Iterable[str]) -> tuple[Item, ...]:
    paths = (files("rules.library") / folder / f"{name}.json" for name in names)
    return tuple(item for path in paths for item in read_json(path.read_bytes(), None).items)


@cache
def starter_library() -> tuple[Item, ...]:
    """Our own unofficial content for Narosia, but for the creatures."""
    return _shipped("starter", _STARTER)


@cache
def starter_creatures() -> tuple[Item, ...]:
    return _shipped("bestiary", _BESTIARY)


def every_starter() -> tuple[Item, ...]:
    """What a new campaign's library holds."""
    return (*starter_library(), *starter_creatures())
