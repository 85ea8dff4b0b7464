"""The catalogue is sound, agrees with the published figures, and all of it survives both file formats."""

import json
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from rules import catalogue
from rules.build import Build
from rules.catalogue.fresh import new_ability, new_adder, new_modifier, with_every_characteristic
from rules.catalogue.tables import tables
from rules.costs.base import PRICINGS
from rules.costs.modifiers import VALUATIONS
from rules.costs.pricing import every, price_build
from rules.effects.rolls import roll_of
from rules.formats import hdc, native
from rules.formats.file import CharacterFile
from tests import needs
from tests.rules.choosing import buy
from tests.rules.exporting import without_record
from tests.rules.making import STANDARD

ABILITIES, MODIFIERS = STANDARD.abilities, STANDARD.modifiers
TOP = [*ABILITIES.values(), *MODIFIERS.values()]


def within(entry):
    yield entry
    for part in (*entry.options, *entry.adders, *entry.modifiers):
        yield from within(part)


def test_each_kind_is_complete():
    kinds = Counter(entry.kind for entry in TOP)
    kinds["modifier"] = len(MODIFIERS)
    least = {"skill": 68, "maneuver": 56, "perk": 13, "talent": 24, "power": 99, "modifier": 120, "complication": 15}
    assert {kind: min(kinds[kind], count) for kind, count in least.items()} == least
    assert (len(STANDARD.characteristics), kinds["enhancer"], kinds["framework"]) == (20, 6, 3)
    assert {"spell", "ritual"} <= MODIFIERS.keys()
    assert all(ABILITIES[key].custom for key in catalogue.CUSTOM_KEYS.values())


def test_every_entry_has_a_summary():
    assert [entry.key for entry in TOP if not entry.summary.strip()] == []


def test_every_pricing_exists():
    parts = [part for entry in TOP for part in within(entry)]
    assert {entry.pricing for entry in ABILITIES.values()} == PRICINGS.keys()
    assert {entry.pricing for entry in [*MODIFIERS.values(), *(m for p in parts for m in p.modifiers)]} == set(
        VALUATIONS
    )
    assert {adder.pricing for part in parts for adder in part.adders} == {"standard", "doublings"}


def test_every_key_that_an_entry_names_resolves():
    general = ABILITIES.keys() | MODIFIERS.keys()
    for entry in TOP:
        parts = list(within(entry))
        named = {key for part in parts for key in (*part.excludes, *part.requires, *part.provides, part.comes_with)}
        assert named - general - {part.key for part in parts} <= {""}, entry.key
    assert {key for group in tables().sense_groups for key in group.provides} <= ABILITIES.keys()


def _differences(published, entries, where):
    for source in published:
        here = f"{where}/{source['id']}"
        if source["id"] == "MANEUVER":
            found = [each for each in entries if each.hdc_match.get("DISPLAY") == source["name"]]
        else:
            found = [each for each in entries if each.hdc.upper() == source["id"].upper()]
        if not found:
            yield f"{here} is missing"
            continue
        yield from min((list(_unlike(source, entry, here)) for entry in found), key=len)


def _unlike(source, entry, here):
    for theirs, ours in (("base", entry.base), ("start", entry.start)):
        if theirs in source and Fraction(str(source[theirs])) != ours:
            yield f"{here} {theirs}"
    rate = Fraction(str(source.get("perLevel", 0)))
    if rate and (rate, source.get("levelSize", 1)) != (entry.per_level, entry.level_size):
        yield f"{here} rate"
    for roll in source.get("rolls", []):
        on = roll["characteristic"].lower()
        if on != "general" and not getattr(ABILITIES.get(on), "has_roll", False):
            continue
        ours = entry.rolls.get(on) if entry.rolls else entry
        if not ours or (ours.base, ours.per_level) != (roll["base"], roll["perLevel"]):
            yield f"{here} roll"
    if source.get("usesEnd", entry.uses_end) != entry.uses_end:
        yield f"{here} END"
    offered = [*entry.adders, *(adder for option in entry.options for adder in option.adders)]
    yield from _differences(source.get("options", []), entry.options, here)
    yield from _differences(source.get("adders", []), offered, here)
    yield from _differences(source.get("modifiers", []), entry.modifiers, here)


HELD_OTHERWISE = {
    # A custom entry starts at a usable cost, and says itself whether it costs END.
    *("complications/GENERICDISADVANTAGE base", "powers/CUSTOMPOWER base", "powers/CUSTOMPOWER END"),
    # Priced by a function of their own, or by the option chosen.
    *("modifiers/CHARGES/BOOSTABLE base", "perks/FOLLOWER rate", "perks/VEHICLE_BASE rate", "powers/DUPLICATION rate"),
    *("skills/WEAPONSMITH rate", "talents/LIGHTNING_REFLEXES_ALL rate"),
    "powers/TELEKINESIS rate",  # 1½ for each STR, not 3 for each 2
}


def test_the_catalogue_agrees_with_the_published_figures():
    folder = needs.corpus().parent / "rules" / "figures"
    if not folder.is_dir():
        pytest.skip("The figures are not beside the corpus")
    found = set()
    for path in folder.glob("*.json"):
        if path.stem != "tables":
            entries = (MODIFIERS if path.stem == "modifiers" else ABILITIES).values()
            found |= set(_differences(json.loads(path.read_text(encoding="utf-8")), entries, path.stem))
    assert found == HELD_OTHERWISE, sorted(found)


def variations(entry, choice):
    """The choice as first picked, then with each option, adder and modifier of its own in turn."""
    if entry.takes_levels:
        choice = replace(choice, levels=choice.levels + 2)
    yield choice
    for option in entry.options:
        chosen = replace(choice, **({"levels": option.up_to} if entry.banded else {"option": option.key}))
        yield chosen
        yield from _with_each(chosen, "adders", option.adders, new_adder)
    yield from _with_each(choice, "adders", catalogue.nested(entry.adders), new_adder)
    yield from _with_each(choice, "modifiers", entry.modifiers, new_modifier)


def _with_each(choice, role, offered, new):
    for entry in offered:
        others = [each for each in getattr(choice, role) if each.key != entry.key]
        for detail in variations(entry, new(entry)):
            yield replace(choice, **{role: (*others, detail)})


def _figures(file):
    return {
        each.ability.id: (
            each.entry.key,
            each.active,
            each.cost,
            each.end,
            roll_of(each.entry, each.ability, {"dex": 20}),
        )
        for each in every(price_build(file.build, file.rules))
    }


def _renumbered(ability, number):
    return replace(
        ability, id=str(number), members=tuple(_renumbered(part, f"9000{number}") for part in ability.members)
    )


@pytest.mark.parametrize("kind", sorted({entry.kind for entry in TOP}))
def test_every_choice_comes_back_from_both_files_at_the_same_cost(kind):
    abilities = []
    for entry in (entry for entry in TOP if entry.kind == kind):
        if kind in ("advantage", "limitation"):
            abilities += _with_each(buy("blast", levels=20), "modifiers", [entry], new_modifier)
        else:
            abilities += variations(entry, new_ability(entry.key, STANDARD))
    abilities = [_renumbered(ability, number) for number, ability in enumerate(abilities, 1)]
    for start in range(0, len(abilities), 1500):
        file = CharacterFile(
            build=with_every_characteristic(Build(abilities=tuple(abilities[start : start + 1500])), STANDARD)
        )
        assert native.read(native.write(file)) == file
        data = hdc.write(file)
        assert hdc.read(data).file.build == file.build
        back, custom = hdc.read(without_record(data)), {each.id for each in abilities if each.key == "poisoning"}
        figures = _figures(back.file)
        assert {key for key, each in _figures(file).items() if figures[key] != each} == custom
        assert back.notes == ()
        assert [ability.unpriced for ability in back.file.build.abilities if ability.unpriced] == []


def test_missing_characteristics_are_added_under_the_same_unused_ids_each_time():
    build = Build(abilities=(buy("blast", id=with_every_characteristic(Build(), STANDARD).abilities[0].id),))
    whole = with_every_characteristic(build, STANDARD)
    assert whole == with_every_characteristic(build, STANDARD)
    assert len({ability.id for ability in whole.abilities}) == 21
