"""Libraries in and out: our own JSON, and HERO Designer's prefabs and package deals. See `docs/file-formats.md`."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import count
from pathlib import PurePath
from typing import Any

from pydantic import TypeAdapter

from rules import catalogue
from rules.build import Ability, Build, choices_json
from rules.checking import Ids, check_build, check_depth
from rules.equipment.gear import is_folder
from rules.fields import RefusedError, text_of
from rules.formats import native
from rules.formats.hdc.reading import read_bundle
from rules.library.items import Item, group_named, is_touched, item_from, slug, unmarked
from rules.sizes import check_list_items

FORMAT = "narosia-library"
VERSION = 1
MAX_ITEMS = 2000

_ITEM = TypeAdapter(Item)
_STARTER = ("templates", "spells", "abilities", "complications", "equipment")


def _home(key: object) -> str:
    entry = catalogue.abilities().get(key) if isinstance(key, str) else None
    return catalogue.home(entry) if entry else "powers"


def _ability_text(ability: Ability, section: str, indent: str) -> str:
    """One line, and one more for each member. Ids are left out, and so is a section that goes without saying."""
    fields = choices_json(replace(ability, members=()))
    del fields["id"]
    if ability.section == (section or _home(ability.key)):
        del fields["section"]
    text = indent + json.dumps(
        {key: fields.pop(key) for key in ("name", "key") if key in fields} | fields, ensure_ascii=False
    )
    members = ",\n".join(_ability_text(member, ability.section, indent + "  ") for member in ability.members)
    return f'{text[:-1]}, "members": [\n{members}\n{indent}]}}' if members else text


def _item_text(item: Item) -> str:
    heading = json.dumps(_ITEM.dump_python(replace(item, abilities=()), exclude_defaults=True), ensure_ascii=False)
    abilities = ",\n".join(_ability_text(unmarked(each), "", "    ") for each in item.abilities if is_touched(each))
    return f'  {heading[:-1]}, "abilities": [\n{abilities}\n  ]}}'


def write_library(items: Iterable[Item]) -> bytes:
    listed = ",\n".join(map(_item_text, items))
    text = f'{{"format": "{FORMAT}", "version": {VERSION}, "items": [\n{listed}\n]}}\n'
    return native.fitting_an_upload(text.encode())


def _filled(abilities: Any, section: object, ids: Iterator[int], depth: int = 1) -> Any:
    """With the ids and sections that a file may leave out. Anything misshapen is left for validation to name."""
    if not isinstance(abilities, list) or not all(isinstance(each, dict) for each in abilities):
        return abilities
    filled = []
    for ability in abilities:
        check_depth(depth)
        own = {"id": str(next(ids)), "section": section or _home(ability.get("key"))} | ability
        filled.append(own | {"members": _filled(own.get("members", []), own["section"], ids, depth + 1)})
    return filled


def _read_item(stored: Any) -> Item:
    check_list_items(stored)
    if isinstance(stored, dict):
        abilities = _filled(stored.get("abilities", []), "", count(1))
        stored = {"id": slug(str(stored.get("name", "")))} | stored | {"abilities": abilities}
    item = native.validated(_ITEM, stored)
    return replace(item, abilities=native.vetted(item.abilities, Ids()))


def _read_json(data: bytes) -> list[Item]:
    document = native.document_of(data, FORMAT, VERSION, "library")
    stored = document.pop("items", None)
    if not isinstance(stored, list) or document:
        raise RefusedError(f"{min(document)[:40]}: there is no such field" if document else 'it has no list of "items"')
    _check_count(stored)
    items = []
    for number, each in enumerate(stored, 1):
        try:
            items.append(_checked(_read_item(each)))
        except RefusedError as cause:
            raise RefusedError(f"item {number}: {cause}") from None
    return items


def _check_count(items: list[Any]) -> None:
    if len(items) > MAX_ITEMS:
        raise RefusedError(f"a library holds at most {MAX_ITEMS:,} items")


def _checked(item: Item) -> Item:
    check_build(Build(abilities=item.abilities))
    if not item.name.strip() or not slug(item.kind):
        raise RefusedError("it needs a name and a kind")
    return replace(item, kind=slug(item.kind), name=item.name.strip(), abilities=tuple(map(unmarked, item.abilities)))


def _loose(abilities: Iterable[Ability], folder: str = "") -> Iterator[Item]:
    """A prefab's Lists are only its headings."""
    for ability in abilities:
        if is_folder(ability) and not group_named(ability.name or ability.label):
            yield from _loose(ability.members, ability.name or ability.label)
        elif ability.section != "characteristics" or ability.levels:
            yield replace(item_from(ability), summary=" ".join(ability.notes.split())[:300] or folder)


def read_library(filename: str, data: bytes, template_kind: str = "archetype") -> tuple[list[Item], tuple[str, ...]]:
    """The items of a library file, a prefab or a package deal, and notes for the GM. Ids are unique in the result."""
    notes: tuple[str, ...] = ()
    if text_of(data)[0] in "{[" or filename.lower().endswith(".json"):
        items = _read_json(data)
    else:
        is_package, reading = read_bundle(data)
        build, notes = reading.file.build, reading.notes
        name = build.profile.name or PurePath(filename).stem or "Package deal"
        whole = Item(id=slug(name), kind=template_kind, name=name[:200], abilities=build.abilities)
        items = [_checked(item) for item in ([whole] if is_package else _loose(build.abilities))]
    if not items:
        raise RefusedError("it holds no items")
    _check_count(items)
    ids = Ids()
    return [replace(item, id=ids.give(item.id)) for item in items], notes


@cache
def starter_library() -> tuple[Item, ...]:
    """Our own unofficial content for Narosia."""
    folder = files("rules.library") / "starter"
    return tuple(item for name in _STARTER for item in _read_json((folder / f"{name}.json").read_bytes()))
