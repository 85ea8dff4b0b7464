"""A level stays with its attack when the GM changes the library item that the attack came from."""

from dataclasses import replace

import pytest

from rules.build import Scope, walk
from rules.library import Item, take, updated
from rules.sheet import make_sheet
from tests.rules.making import CAMPAIGN, build_of, buy, levels, weapon


def with_levels_after(old, new, attack):
    build = take(build_of(), old, CAMPAIGN)
    target = next(each for each in walk(build.abilities) if each.name == attack)
    level = replace(levels(2), applies_to=Scope(abilities=(target.id,)))
    build = replace(build, abilities=(*build.abilities, level))
    build = updated(build, build.profile.picks[-1].id, {new.id: new}, CAMPAIGN)
    return [each.name for each in make_sheet(build, CAMPAIGN).attacks if each.levels]


def test_a_level_follows_a_weapon_that_the_gm_renames():
    old = Item(id="blade", kind="equipment", name="Blade", abilities=(weapon("Sword", 1),))
    assert with_levels_after(old, replace(old, abilities=(weapon("Sabre", 1),)), "Sword") == ["Sabre"]


def storm(*slots):
    pool = buy("multipower", *(buy("blast", name=name) for name in slots), name="Storm")
    return Item(id="storm", kind="archetype", name="Storm", abilities=(pool,))


@pytest.mark.parametrize(
    ("slots", "served"), [(("Hail", "Bolt", "Gust"), ["Bolt"]), (("Gust",), []), (("Spark", "Gust"), ["Spark"])]
)
def test_a_level_follows_a_slot_that_the_gm_moves_removes_or_renames(slots, served):
    assert with_levels_after(storm("Bolt", "Gust"), storm(*slots), "Bolt") == served
