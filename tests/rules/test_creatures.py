"""The Bestiary's creatures, and the starter ones in particular."""

import json
from dataclasses import replace
from random import Random

import pytest

from rules import play
from rules.build import Profile, Purse, Scope, walk
from rules.campaign.presets import NAROSIA
from rules.library import library_of, read_library, starter_library, write_library
from rules.library.creatures import as_players_see, build_of, creature_from, creature_sheet, with_access
from rules.library.files import starter_creatures
from rules.library.items import digest
from rules.sheet.attack_text import attack_text
from tests.rules import making
from tests.rules.making import buy, stat
from tests.rules.playing import fight_of, fighter

RULES = NAROSIA.rules
CREATURES = library_of(starter_creatures())
every_creature = pytest.mark.parametrize("item", CREATURES.values(), ids=CREATURES)


def fighter_for(item):
    return play.fighter_of(creature_sheet(item, RULES), build_of(item, RULES))


def test_there_are_24_under_ids_of_their_own():
    assert len(CREATURES) == len(starter_creatures()) == 24
    assert CREATURES.keys().isdisjoint(item.id for item in starter_library())


@every_creature
def test_each_is_a_whole_build_with_no_warning(item):
    sheet = creature_sheet(item, RULES)
    assert item.unofficial
    assert item.creature.access == "hidden"
    assert sheet.profile.description
    assert sheet.profile.tactics
    assert sheet.profile.tags
    assert (sheet.findings, sheet.load.dcv) == ((), 0)
    assert sheet.points.spent > 0
    assert [warning for attack in sheet.attacks for warning in attack_text(attack).warnings] == []
    assert [each.kind for each in sheet.review if each.kind == "by-hand"] == []


@every_creature
def test_its_choices_are_stored_and_its_gear_is_the_librarys(item):
    for_sale = {digest(piece) for each in starter_library() for piece in each.abilities}
    for ability in item.abilities:
        if ability.section == "equipment":
            assert digest(ability) in for_sale
        else:
            assert not any(each.guessed for part in walk([ability]) for each in (part, *part.modifiers))
            assert ability.damage_kinds or ability.key != "vulnerability"


@every_creature
def test_each_can_make_every_attack_of_its_own_in_a_fight(item):
    own, random = fighter_for(item), Random(1)
    attacks = [each for each in own.attacks if each.id in {ability.id for ability in walk(item.abilities)}]
    assert attacks
    for attack in attacks:
        fight = fight_of(own, fighter(stat("dex", -10), name="Dummy"))
        step = play.roll_to_hit(fight, "1", attack.id, "2", 3, lambda: random.randint(1, 6))
        assert step.fight != fight


def test_the_troll_costs_what_its_write_up_adds_up_to():
    # STR 18, DEX 2, CON 13, INT -4, PRE 13, OCV 15, SPD 10, PD 7, ED 5, REC 6, END 6, BODY 10, STUN 15, Running 2 and
    # Swimming 1; Claws 10, hide 9, Regeneration 16 with a -½ Limitation, Nightvision 5, Tracking 5 and weight 4.
    points = creature_sheet(CREATURES["creature-troll"], RULES).points.by_section
    assert (points["characteristics"], points["powers"]) == (119, 10 + 9 + 11 + 5 + 5 + 4)


def test_fire_hurts_the_troll_more():
    [weakness] = fighter_for(CREATURES["creature-troll"]).vulnerabilities
    assert (weakness.kinds, weakness.times.stun) == (("fire",), 1.5)


SECRETIVE = Profile(
    name="Eel",
    player="gm",
    description="Long.\n\nAnd " + "very " * 500 + "wet.",
    tactics="Secret",
    background="Secret",
    other_names="Secret",
    notes=("Secret",),
    group="Secret",
    tags=("secret",),
    purse=Purse(gold=3),
)


def eel():
    bite = buy("blast", name="Bite", levels=3)
    levels = buy("combat-skill-levels", levels=2, applies_to=Scope(abilities=(bite.id,)))
    spare = buy("flight", levels=4, off=True)
    return creature_from(making.build_of(bite, stat("str", 5), levels, spare, profile=SECRETIVE))


def test_a_creature_holds_the_whole_build_but_for_its_player_and_coins():
    item = eel()
    build = build_of(item, RULES)
    assert build.profile == replace(SECRETIVE, player="", purse=Purse())
    assert len(item.summary) <= 300
    assert item.summary.startswith("Long. And very")
    by_key = {each.key: each for each in build.abilities}
    assert by_key["combat-skill-levels"].applies_to.abilities == (by_key["blast"].id,)
    assert by_key["flight"].off


def test_it_comes_back_from_a_library_file_as_it_was():
    items = [with_access(eel(), "companion"), *starter_creatures()]
    assert read_library("library.json", write_library(items, RULES)).items == items


def test_a_file_may_leave_out_all_that_goes_without_saying():
    stored = {"id": "rat", "kind": "beast", "name": " Rat ", "creature": {}, "abilities": [{"key": "dex", "levels": 2}]}
    data = json.dumps({"format": "narosia-library", "version": 2, "items": [stored]}).encode()
    [rat] = read_library("library.json", data).items
    assert (rat.kind, rat.name, rat.is_template, creature_sheet(rat, RULES).points.spent) == (
        "creature",
        "Rat",
        False,
        4,
    )


def test_players_see_nothing_of_a_hidden_one_and_no_story_of_a_shown_one():
    assert as_players_see(eel()) is None
    shown = as_players_see(with_access(eel(), "seen"))
    assert "secret" not in repr(shown).lower()
    assert build_of(shown, RULES).profile.description == SECRETIVE.description
