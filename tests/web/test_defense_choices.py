"""The player sees and corrects where a defense covers, which one is meant and what it works against."""

import pytest

from rules.sheet.wording import lines
from tests.cast import text_of


def defenses(editor):
    return {each.name: each.value for each in lines(editor.sheet.combat.defenses)}


def covered(editor):
    return [each.name for each in editor.sheet.combat.locations if each.pd.resistant]


def test_guessed_locations_are_shown_and_can_be_corrected(editor):
    helm = editor.write("Helm: Resistant Protection (4 PD/4 ED); Real Armor (Locations 3-5; -1/4)")
    assert covered(editor) == ["Head"]
    assert "Guessed from its text" in text_of(editor.page(section="powers", open=helm))
    editor.set(helm, "locations", "3 - 5, 6")
    assert covered(editor) == ["Head", "Hands"]
    assert "Guessed from its text" not in text_of(editor.page(section="powers", open=helm))
    editor.set(helm, "locations", "")
    assert len(covered(editor)) == 10


@pytest.mark.parametrize("typed", ["2-5", "19", "head", "3-", "3-4-5", "٣"])
def test_locations_that_are_no_rolls_are_refused(editor, typed):
    ward = editor.add("resistant-protection")
    assert "Enter rolls from 3 to 18" in text_of(editor.post("change", ability=ward, field="locations", value=typed))
    assert len(covered(editor)) == 10


def test_adding_only_works_against_sets_the_condition(editor):
    ward = editor.add("resistant-protection")
    editor.modify(ward, "only-works-against")
    assert defenses(editor)["Resistant PD"] == "0"
    editor.set(ward, "modifier.only-works-against.1.option_text", "Fire")
    assert defenses(editor)["Resistant PD, only against Fire"] == "+2"


def test_a_guessed_condition_can_be_cleared(editor):
    ward = editor.write("Resistant Protection (4 PD/4 ED); Limited Power (only vs. what he sees; -1/2)")
    assert defenses(editor)["Resistant PD"] == "0"
    editor.set(ward, "modifier.limited-power.1.only_against", "")
    assert defenses(editor)["Resistant PD"] == "0/4"


def test_the_player_picks_what_a_damage_reduction_reduces(editor):
    editor.set(editor.add("damage-reduction"), "defense", "energy")
    assert defenses(editor)["Energy Damage Reduction"] == "25%"


def test_the_player_picks_what_a_perk_adds_to_the_starting_silver(editor):
    perk = editor.add("custom-perk", "perks")
    editor.set(perk, "silver_source", "guild")
    assert editor.row(perk).priced.ability.silver_source == "guild"
