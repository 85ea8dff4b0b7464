"""What forums, templates, short blocks and the books' vehicles say in ways of their own. Costs are worked by hand."""

import pytest

from tests.rules.test_whole_stat_blocks import block, sheet_of, values

WAGON = """WAR WAGON
Val Char Cost Notes
4 Size 20 5 x 2.5 x 2.5m; -4 KB; OCV+ 2
30 STR 0 Lift 1,600 kg; 6d6 HTH [0]
10 DEX 0
2 SPD 0 Phases: 6, 12
16 BODY 2
Total Characteristics Cost: 22
Movement: Ground: 16m
Water: 0m
Abilities & Equipment
4 Team of Horses: Ground Movement +4m (16m total)
-2 Land Vehicle: Swimming -4m (0m total)
15 Ballista: RKA 2d6 (30 Active Points); OIF Bulky (-1)
Total Abilities & Equipment Cost: 17
Total Vehicle Cost: 39
"""


def bought(text):
    return [(each.ability.name or each.ability.key, each.paid) for each in block(text).entries]


def test_a_vehicle_has_its_own_words_for_movement_and_totals():
    read = block(WAGON)
    assert [(total.ours, total.stated) for total in read.totals] == [(22, 22), (17, 17), (39, 39)]
    assert not any(each.is_unpriced or each.remarks for each in read.entries)


def test_a_bases_total_is_not_its_base_points():
    totals = block("Keep\nSize 8, BODY 10\nBase Points: 175\nTotal Base Cost: 24").totals
    assert [total.stated for total in totals] == [24]


@pytest.mark.parametrize(
    "text",
    [
        "[list]\n[*][i]Ward:[/i] Power Defense (5 points)\n[*]Lucky: Luck 2d6\n[/list]",
        "[spoiler=Powers][ul]\n[li]Ward: Power Defense (5 points)[/li]\n[li]Lucky: Luck 2d6[/li]\n[/ul][/spoiler]",
        "[table]\n[tr][td]5[/td][td]Ward: Power Defense 5[/td][/tr]\n[tr][td]10[/td][td]Lucky: Luck 2d6[/td][/tr]",
    ],
)
def test_a_forums_lists_and_tables_leave_no_trace(text):
    assert bought(text) == [("Ward", 5), ("Lucky", 10)]


def test_abilities_labels_a_run_and_names_nothing():
    text = "Abilities: Tactics 11-; Combat Luck; Running +2m"
    assert bought(text) == [("tactics", 3), ("combat-luck", 6), ("running", 2)]


@pytest.mark.parametrize(
    "text",
    [
        "Ability Cost\n6 points’ worth of Skills from the following list: Climbing, Mechanics, Trading, Acting 6",
        "Cost Ability\n6 6 points’ worth of Skills from the following list: Climbing,\nMechanics, Trading, Acting",
        "6 Two of the following Skills: Climbing, Mechanics, Trading",
    ],
)
def test_a_templates_choice_is_one_entry_at_its_stated_cost(text):
    (entry,) = block(text).entries
    assert (entry.paid, "leaves a choice open" in entry.ability.unpriced) == (6, True)


@pytest.mark.parametrize(("text", "cost"), [("Climbing: 13", 7), ("Tracking: 8", 1), ("Stealth: 5", 5)])
def test_a_figure_after_a_skills_colon_is_its_roll_if_it_could_be_one(text, cost):
    assert sheet_of(text).points.spent == cost


@pytest.mark.parametrize("resistant", ["(1r)", "(1 rPD)", "(1 resistant)"])
def test_resistant_defense_in_brackets_is_remarked_on_and_the_row_goes_on(resistant):
    text = f"Dire Rat\nSTR 10, DEX 14, PD 4 {resistant}, ED 3, BODY 8"
    assert [values(text)[key] for key in ("pd", "ed", "body")] == [4, 3, 8]
    assert block(text).notes == (f"Line 2: “{resistant}” was kept as a note, and costs nothing.",)


@pytest.mark.parametrize("name", ["Giant Rat (x6)", "Giant Rat x6"])
def test_a_name_may_say_how_many_there_are(name):
    assert block(f"{name}\nSTR 5, DEX 14, CON 8").profile.name == name
