import re
from dataclasses import replace
from typing import get_args

import pytest

from rules.build import PLAIN_KINDS, Ability, Profile
from rules.build.profile import Pick, SheetKindKey
from rules.catalogue.tables import tables
from rules.library import Item, library_of
from rules.library.creatures import creature_from, profile_of
from rules.library.files import every_starter
from rules.library.pictures.choosing import emblem_of, picture_of_item
from rules.library.pictures.table import pictures, standing_for
from rules.library.placing import untouched_starters
from tests.rules.making import build_of
from tests.sprite import SPRITE

STARTERS = library_of(every_starter())


def test_the_sprite_holds_just_the_pictures_and_stays_small():
    assert sorted(re.findall(r'<symbol id="([^"]+)"', SPRITE.read_text())) == sorted(pictures())
    assert SPRITE.stat().st_size < 55_000


def test_every_kind_of_sheet_and_of_item_has_a_picture():
    assert all(standing_for("sheet_kinds", [kind]) for kind in get_args(SheetKindKey))
    assert all(standing_for("item_kinds", [kind]) for kind in PLAIN_KINDS)


def test_pictures_stand_only_for_weapon_groups_that_exist():
    groups = {each.key for each in tables().weapon_groups}
    assert {group for each in pictures().values() for group in each.weapon_groups} <= groups


def test_starter_items_name_only_pictures_that_exist():
    assert {item.picture for item in STARTERS.values()} <= {"", *pictures()}
    assert all(item.picture for item in STARTERS.values() if item.creature or item.is_template or item.kind == "spell")


@pytest.mark.parametrize(
    ("starter", "picture"),
    [
        ("longbow", "bow"),
        ("mail-shirt", "armour"),
        ("buckler", "shield"),
        ("chalk", "pack"),
        ("ember-lance", "flame"),
        ("gull-s-wings", "wing"),
        ("mend-wounds", "heart"),
        ("creature-wolf", "person"),
    ],
)
@pytest.mark.parametrize("stored", ["", "no-such-picture"])
def test_without_a_choice_a_picture_follows_from_what_the_item_does(starter, picture, stored):
    assert picture_of_item(replace(STARTERS[starter], name="Frost Axe", picture=stored)) == picture


def test_a_name_gives_no_picture():
    ability = Ability(id="1", section="equipment", key="custom-power", name="Sword of Fire")
    assert picture_of_item(Item(id="sword", kind="equipment", name="Sword", abilities=(ability,))) == "pack"


def test_an_emblem_is_the_one_picked_or_the_archetypes_or_the_races():
    race = Pick(id="1", item="tsverg", kind="race", name="Tsverg", unofficial=True)
    archetype = Pick(id="2", item="shaper", kind="archetype", name="Shaper", unofficial=True)
    assert emblem_of(Profile(picks=(race,))) == "dwarf"
    assert emblem_of(Profile(picks=(race, archetype))) == "wizard"
    assert emblem_of(Profile(picks=(race, archetype), emblem="owl")) == "owl"
    assert emblem_of(Profile(picks=(replace(race, unofficial=False),))) == "person"
    assert emblem_of(Profile(sheet_kind="vehicle")) == "ship"


def test_a_creatures_picture_is_its_sheets_emblem_both_ways():
    assert profile_of(STARTERS["creature-wolf"]).emblem == "wolf"
    assert creature_from(build_of(profile=Profile(name="Rook", emblem="raven"))).picture == "raven"


def test_a_starter_item_from_an_older_file_is_untouched_and_one_with_a_new_picture_is_not():
    items = [replace(STARTERS["rogue"], picture=""), replace(STARTERS["shaper"], picture="owl")]
    assert untouched_starters(items) == {"rogue"}
