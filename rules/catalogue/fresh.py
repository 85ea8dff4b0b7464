"""A choice as it stands when first picked from the catalogue."""

from dataclasses import replace
from itertools import count
from typing import Any

from rules.build import Ability, Adder, Build, Modifier, Section, walk
from rules.build.edits import in_section, new_id
from rules.catalogue import Catalogue, Entry, home_section


def _first_choices(entry: Entry) -> dict[str, Any]:
    return {
        "key": entry.key,
        "option": entry.options[0].key if entry.options and not entry.banded else "",
        "levels": entry.start_levels,
        "adders": tuple(new_adder(adder) for adder in entry.adders if adder.required),
        "modifiers": tuple(new_modifier(modifier) for modifier in entry.modifiers if modifier.required),
    }


def new_adder(entry: Entry) -> Adder:
    return Adder(**_first_choices(entry))


def new_modifier(entry: Entry) -> Modifier:
    return Modifier(**_first_choices(entry))


def new_ability(key: str, catalogue: Catalogue, section: Section | None = None, ability_id: str = "") -> Ability:
    entry = catalogue.abilities[key]
    section = section or home_section(entry)
    ability = Ability(
        id=ability_id or new_id(),
        section=section,
        amounts={amount.key: amount.start for amount in entry.amounts},
        members=(new_ability(entry.comes_with, catalogue, section),) if entry.comes_with else (),
        **_first_choices(entry),
    )
    if entry.kind == "characteristic" and section != "characteristics":
        return replace(ability, levels=entry.level_size)
    return ability


def is_blank(row: Ability) -> bool:
    """Whether a Characteristic's row has nothing bought and no notes."""
    return not (row.levels or row.base or row.adders or row.modifiers or row.members or row.notes)


def _is_stray(ability: Ability, catalogue: Catalogue) -> bool:
    """An empty row for a Characteristic that this kind of sheet lacks."""
    entry = catalogue.abilities.get(ability.key)
    if entry is None or entry.kind != "characteristic":
        return False
    belongs = catalogue.kind.creature if entry.custom else catalogue.suits(entry)
    return is_blank(ability) and not belongs


def with_every_characteristic(build: Build, catalogue: Catalogue) -> Build:
    """The same character with exactly one row for each Characteristic of its kind, in sheet order.

    A second purchase of one is the same thing as that Characteristic bought as a Power, so it moves there.
    """
    catalogue = catalogue.of(build)
    own: dict[str, Ability] = {}
    others = []
    for ability in build.abilities:
        if ability.section != "characteristics":
            others.append(ability)
        elif ability.key not in catalogue.characteristics:
            if not _is_stray(ability, catalogue):
                others.append(ability)
        elif ability.key in own:
            others.append(replace(in_section(ability, "powers"), counts="always"))
        else:
            own[ability.key] = ability
    # The added rows get the same ids each time, so that one Build always gives one Sheet.
    used = {ability.id for ability in walk(build.abilities)}
    ids = (str(number) for number in count(10**10) if str(number) not in used)
    every = [own.get(key) or new_ability(key, catalogue, ability_id=next(ids)) for key in catalogue.characteristics]
    return replace(build, abilities=(*every, *others))
