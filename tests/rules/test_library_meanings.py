"""The library goes by an item's id and by what the catalogue declares, never by a typed name."""

from dataclasses import replace

import pytest

from rules.build import Build, walk
from rules.campaign.presets import NAROSIA
from rules.library import Item, drop, library_of, read_contents, starter_library, take
from rules.library.quick_start import begin, choose, surprise

RULES = NAROSIA.rules
STARTER = library_of(starter_library())


def stature(build):
    return build.profile.height_cm, build.profile.weight_kg


def with_templates(*write_ups):
    build = Build()
    for number, text in enumerate(write_ups):
        abilities, _ = read_contents(text, RULES)
        build = take(build, Item(id=str(number), kind="archetype", name="School", abilities=abilities), RULES)
    return build


def weapon_elements(build):
    return sorted(adder.key for each in walk(build.abilities) if each.key == "weapon-element" for adder in each.adders)


def test_a_renamed_race_keeps_its_stature():
    assert stature(choose(Build(), replace(STARTER["tsverg"], name="Dwarf"), RULES)) == (135, 78)


def test_a_race_gets_no_stature_from_being_named_like_another():
    assert stature(choose(Build(), replace(STARTER["drothmal"], name="Loriya"), RULES)) == (210, 125)


def test_a_renamed_race_keeps_its_names():
    def name_for(race):
        return surprise(1, choose(begin(Build(), RULES), race, RULES), STARTER, RULES, only="about").profile.name

    assert name_for(replace(STARTER["tsverg"], name="Dwarf")) == name_for(STARTER["tsverg"])


def test_two_templates_each_give_their_own_weapon_element():
    assert weapon_elements(with_templates("Weapon Element: Blades", "Weapon Element: Staffs")) == ["blades", "staffs"]


def test_the_same_weapon_element_is_held_once_and_stays_when_one_template_goes():
    build = with_templates("Weapon Element: Blades", "Weapon Element: Blades")
    assert weapon_elements(build) == ["blades"]
    assert weapon_elements(drop(build, build.profile.picks[0].id, RULES)) == ["blades"]


@pytest.mark.parametrize("levels", ["+1 with All Attacks", "+1 Overall", "+1 with all Mental Powers"])
def test_levels_from_two_templates_add_up(levels):
    build = with_templates(levels, levels)
    assert [each.levels for each in build.abilities if each.section == "skills"] == [1, 1]
