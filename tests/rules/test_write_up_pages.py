"""Whole pages of write-ups, as grimoires, PDFs and HERO Designer lay them out."""

import textwrap
from dataclasses import replace

import pytest

from rules.campaign import CampaignRules
from rules.core.fields import MAX_PASTE
from rules.costs.pricing import price_alone
from rules.formats.write_up import read_write_ups
from tests.rules.test_write_up_costs import one, paid

SPELL = """Ember Burst
Effect: Blast 8d6
END Cost: 6
Game Information: Blast 8d6, Area Of Effect (8m Radius; +½) (60 Active Points); OAF (-1), Extra
Time (Full Phase; -½). Total cost: 24 points.
Options:
"""


@pytest.mark.parametrize(
    ("option", "cost"),
    [
        ("1) Other: Increase to Blast 10d6. 75 Active Points; total cost\n30 points.", 30),
        ("1) Other: Decrease to 6d6.", 18),
        ("1) Other: Change to RKA 2d6.", 18),
        ("1) Other: Increase Area Of Effect to 16m Radius (+¾).", 28),
        ("Other: Remove OAF (-1) and Extra Time (-½).", 60),
        ("Other: Change OAF (-1) to OIF (-½).\nTotal cost: 30 points.", 30),
        ("Other: Add Gestures (-¼) and change to Extra Time (1\nTurn; -1¼).", 17),
    ],
)
def test_a_grimoires_option_is_another_version_of_its_spell(option, cost):
    text = f"{SPELL}{option}\nFrost\nEffect: cold\nGame Information: Blast 4d6."
    spell, other, following = read_write_ups(text)
    assert paid(text) == [24, cost, 20]
    assert (other.ability.name, following.ability.name) == ("Ember Burst (Other)", "Frost")
    assert other.remarks == ("It is another version of Ember Burst: take one or the other",)
    assert (spell.alternative, other.alternative) == (False, True)


def test_a_spell_with_no_game_information_is_one_flagged_entry_and_leaves_the_next_alone():
    bare = "Frost\nEffect: Blast 4d6\nRange: 200m\nEND Cost: 2\n"
    text = f"{bare}Stealth\n\n{SPELL}1) Free: Remove OAF (-1).\n\n{bare}"
    first, _, spell, _, last = abilities = [each.ability for each in read_write_ups(text)]
    assert [price_alone(each, CampaignRules()).cost for each in abilities] == [20, 3, 24, 40, 20]
    assert (first.name, spell.name, spell.unpriced) == ("Frost", "Ember Burst", "")
    assert "Game Information" in first.unpriced == last.unpriced
    assert first.notes == "Effect: Blast 4d6\nRange: 200m\nEND Cost: 2"


def test_each_option_starts_from_the_spell_itself_and_its_stated_cost_is_checked():
    text = f"{SPELL}1) Free: Remove OAF (-1).\n2) Strong: Increase to Blast 10d6. Total cost: 99 points."
    assert paid(text) == [24, 40, 30]
    assert read_write_ups(text)[2].remarks[1] == "The text says a Real Cost of 99; by the rules it is 30"


@pytest.mark.parametrize("change", ["Remove Gestures (-¼)", "It burns green and lasts longer"])
def test_an_option_that_cannot_be_applied_is_flagged_on_a_copy_of_the_spell(change):
    *_, other = read_write_ups(f"{SPELL}1) Free: Remove OAF (-1).\n2) Odd: {change}.")
    assert (other.ability.key, other.ability.levels) == ("blast", 8)
    assert f"“{change[:15]}" in other.ability.unpriced


@pytest.mark.parametrize(
    ("text", "costs"),
    [
        ("Blast 8d6; OAF (-1), Gestures\n\n142 ■ Chapter Three: Fire Magic\n\nthroughout (-½)\nFlight 10m", [16, 10]),
        ("Blast 8d6\n\fPage 2 of 3\nFlight 10m\nHERO System 6th Edition 143", [40, 10]),
        ("Chapter One: Nightvision", [5]),
        ("Defl ection; OAF (-1)\nBlast 8d6, Area Of Eff ect (8m Radius)", [10, 60]),
        ("Multipower, 40-point reserve\n4f a) Blast 8d6\n4f b) Flight 40m", [48]),
        ("Area Of Effect (1m Radius; +¼) for up to\n60 STR", [15]),
        ("+10 STR; OAF (-1), No Figured\nCharacteristics (-0)", [5]),
        ("Wands, all slots Constant (+½)\n1) Constant (+½) for up to 40 Active Points", [20]),
        ("Tunneling 2m, Fill In\nBolt: Blast 8d6", [14, 40]),
        ("Blast 8d6; Side\nEffects, Side Effect occurs\nautomatically whenever Power is used (-1)", [20]),
        ("4 Slash: ½ Phase, +0 OCV,\n+2 DCV, Weapon +2 DC Strike", [4]),
        ("RKA 2d6, Armor Piercing (+¼); OAF (-1), 4\nCharges (-1)", [12]),
        ("Fire Bolt Of Old Aarn: RKA 2d6; 4\nCharges (-1)", [15]),
        ("Entangle 4d6, 4 PD/4 ED\n4 Charges (-1)\nNightvision", [20, 5]),
        ("PS: Cook, AK: Aarn", [2, 2]),
        ("Languages: Elvish (fluent), Dwarvish (basic)", [2, 1]),
    ],
)
def test_what_a_page_puts_around_its_entries_makes_no_difference(text, costs):
    assert paid(text) == costs


@pytest.mark.parametrize("notes", [" [Notes: a gift]", "\n[Notes: a gift]", "\nNotes: a gift"])
def test_hero_designers_notes_stay_with_their_ability(notes):
    ability = one(f"Blast 8d6; OAF (-1){notes}").ability
    assert (ability.notes, ability.unpriced, price_alone(ability, CampaignRules()).real) == ("a gift", "", 20)


@pytest.mark.parametrize(
    "text",
    [
        "22 Bolt: Blast 8d6; Armor\nPiercing (+¼); OAF (-1), Gestures 5\n(-¼)",
        "22 Bolt: 5\nBlast 8d6; Armor Piercing (+¼); OAF (-1), Gestures (-¼)",
        "22 Bolt: Blast\n8d6 5\nArmor Piercing (+¼); OAF (-1), Gestures (-¼)",
        "END Powers Cost\n5 Bolt: Blast 8d6; Armor\nPiercing (+¼); OAF (-1), Gestures 22\n(-¼)",
    ],
)
def test_a_column_beside_any_line_of_an_entry_stays_out_of_its_words(text):
    read, clean = one(text), one("Bolt: Blast 8d6; Armor Piercing (+¼); OAF (-1), Gestures (-¼)")
    assert (replace(read.ability, id="1"), read.paid, read.remarks) == (clean.ability, 22, ())


def test_a_name_on_a_line_of_its_own_names_the_write_up_under_it():
    assert one("Fire Bolt:\nBlast 8d6").ability.name == "Fire Bolt"


def test_a_wrapped_choice_buys_nothing_that_it_lists():
    text = "6 6 points' worth of Skills from the\nfollowing list: Climbing, Stealth\n-2 Running -2m"
    assert [(each.paid, each.is_unpriced) for each in read_write_ups(text)] == [(6, True), (-2, False)]


def bolt(number, limitations=0):
    """50 Active Points, and -2 of Limitations with -¼ more for each further one."""
    more = "".join(f", Only On Feast Day {number}.{day} (-¼)" for day in range(limitations))
    return (
        f"Bolt {number}: Blast 8d6, Armor Piercing (+¼) (50 Active Points); OAF (wand {number}; -1), "
        f"Extra Time (Full Phase; -½), Gestures (-¼), Incantations (-¼){more}"
    )


def test_a_wrapped_paste_of_the_greatest_size_is_read():
    count = MAX_PASTE // (len(bolt(1000).encode()) + 1)
    assert paid("\n".join(textwrap.fill(bolt(1000 + number), 45) for number in range(count))) == [17] * count
