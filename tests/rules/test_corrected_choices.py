"""A stored choice holds through corrections and through an `.hdc` file."""

from dataclasses import replace

import pytest

from rules.build import Build, Scope, choices_json, walk
from rules.build.guesses import guessable, picked
from rules.formats import hdc
from rules.formats.file import CharacterFile
from rules.formats.guessing import with_guesses
from tests.rules.making import STANDARD, buy, levels, mod, weapon


def through_hdc(*abilities):
    read = hdc.read(hdc.write(CharacterFile(build=Build(abilities=abilities)))).file.build
    assert read.profile.notes == ()
    return {each.name: each for each in walk(read.abilities) if each.name}


def choices(ability):
    return [{name: getattr(each, name) for name in guessable(each)} for each in (ability, *ability.modifiers)]


def test_a_guess_that_is_changed_and_then_cleared_differs_from_what_was_approved():
    [sword] = with_guesses([weapon("Sword", 1)], STANDARD)
    cleared = picked(picked(sword, weapon_group="axes"), weapon_group="")
    assert choices_json(cleared) != choices_json(sword)
    assert with_guesses([cleared], STANDARD)[0].weapon_group == ""


def test_correcting_one_guess_does_not_lose_another():
    [sword] = with_guesses([weapon("Sword", 1, subject="ED")], STANDARD)
    [again] = with_guesses([picked(sword, weapon_group="")], STANDARD)
    assert (again.weapon_group, again.defense) == ("", "ed")


@pytest.mark.parametrize("off", [False, True])
@pytest.mark.parametrize(
    "ability",
    [
        buy("resistant-protection", locations=(3, 4, 5), modifiers=(mod("custom", base=-1, only_against="fire"),)),
        buy("damage-reduction", defense="energy"),
        buy("custom-perk", silver_source="noble"),
        buy("blast", defense="pd", weapon_group="bows", modifiers=(mod("custom", base=-1, str_minimum=9),)),
        buy("martial-flash", flashed_sense="hearing"),
        buy("combat-skill-levels", applies_to=Scope(weapon_groups=("axes",), classes=("spells",))),
    ],
    ids=lambda ability: ability.key,
)
def test_what_was_picked_in_the_form_comes_back_from_an_hdc(ability, off):
    assert choices(through_hdc(replace(ability, name="Mine", off=off))["Mine"]) == choices(ability)


def test_a_level_still_points_at_a_switched_off_attack_after_an_hdc():
    sting, bolt = buy("blast", name="Sting", off=True), buy("blast", name="Bolt", off=True)
    read = through_hdc(sting, bolt, replace(levels(2), name="Aim", applies_to=Scope(abilities=(bolt.id,))))
    assert read["Aim"].applies_to.abilities == (read["Bolt"].id,)


def test_a_level_still_points_at_an_attack_whose_id_is_no_number():
    bolt = replace(buy("blast", name="Bolt"), id="bolt")
    read = through_hdc(bolt, replace(levels(2), name="Aim", applies_to=Scope(abilities=("bolt",))))
    assert read["Aim"].applies_to.abilities == (read["Bolt"].id,)
