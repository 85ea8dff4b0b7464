"""Pasted write-ups. Each expected cost is worked by hand from the rules, or comes with the corpus."""

import contextlib
import json
import re
import textwrap
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules.build import Build, walk
from rules.campaign import CampaignRules
from rules.core.fields import MAX_PASTE, RefusedError
from rules.costs.pricing import price_alone
from rules.formats.write_up import is_plain_characteristic, read, read_write_ups
from rules.sheet import make_sheet
from tests.needs import corpus
from tests.rules.making import STANDARD
from tests.rules.test_write_up_costs import COSTS, one, paid

BOLT = "Fire Bolt: Blast 8d6, Armor Piercing (+1/4) (50 Active Points); OAF (-1), Gestures (-1/4)"
# The corpus gives no Real Cost for these: Active Points ÷ (1 + Limitations).
REAL_COSTS = {
    "Chainmail": 6,  # 18 ÷ 3
    "Healing Potion": 6,  # 40 ÷ 6¼
    "Winter Coat": 1,  # 2 ÷ 1½
    "Dagger/Dirk": 7,  # 17 ÷ 2½
    "Bronze Cap": 5,  # 15 ÷ 2¾
    "Bronze Maille": 4,  # 12 ÷ 3¼
    "High Boots, Gloves": 2,  # 6 ÷ 2¾
    "Bronze Dagger": 7,  # 17 ÷ 2½
    "Small Pack": 1,  # 3 ÷ 3¾
    "Hat": 1,  # 3 ÷ 2¾
    "Great Coat": 4,  # 9 ÷ 2½
    "Traveling Clothes": 1,  # 4 ÷ 3
    "Warm Blanket": 3,  # 9 ÷ 3
}


@pytest.mark.parametrize("width", [10_000, 70, 45])
def test_hero_designers_own_write_ups_however_they_wrap(width):
    cases = [json.loads(line) for line in corpus("write-ups.jsonl").read_text(encoding="utf-8").splitlines()]
    pasted = read_write_ups("\n".join(textwrap.fill(case["text"], width) for case in cases))
    for case, each in zip(cases, pasted, strict=True):
        priced = price_alone(each.ability, CampaignRules())
        assert not each.ability.unpriced, case["text"]
        real = case["real"] if "real" in case else REAL_COSTS[case["text"].partition(":")[0]]
        assert priced.real == real, case["text"]
        if "active" in case:
            assert priced.active == case["active"], case["text"]


@pytest.mark.parametrize(
    "text",
    [
        "22\tFire Bolt: Blast 8d6, Armor Piercing (+¼) (50 Active Points); OAF (–1), Gestures (−¼)\t5",
        "Cost Powers END\n\n22 Fire Bolt: Blast 8d6 5\nArmor Piercing (+¼); OAF (-1), Gestures (-¼)",
        "22 Fire Bolt 5\nBlast 8d6, Armor\nPierc-\ning (+¼); OAF\n(-1), Ges\xad\ntures (-¼). Total\ncost: 22 points.",
        "• Fire\xa0Bolt:  Blast 8d6 , Armor Piercing ( +1/4 );OAF (-1) Gestures (-0.25)",
        "Fire Bolt\nEffect: Blast 8d6\nEND Cost: 5\nGame Information: Blast 8d6, AP (+¼); OAF (-1), Gestures (-¼)",
        BOLT.upper(),
        BOLT.lower(),
    ],
)
def test_text_as_books_and_pdfs_give_it_reads_like_clean_text(text):
    pasted, clean = one(text), one(BOLT)
    assert (pasted.ability.name.title(), pasted.ability.levels, pasted.remarks) == ("Fire Bolt", 8, ())
    assert pasted.ability.modifiers == clean.ability.modifiers


def test_modifiers_become_the_catalogues_choices_so_that_end_follows():
    ability = one("Blast 8d6, Reduced Endurance (½ END; +¼), Area Of Effect (16m Cone, Selective; +¾)").ability
    assert [(m.key, m.option, m.levels, m.value) for m in ability.modifiers] == [
        ("reduced-endurance", "half-end", 0, None),
        ("area-of-effect", "cone", 16, None),
    ]
    assert price_alone(ability, CampaignRules()).end == 3  # 70 Active Points without Reduced Endurance: 7, halved


def test_a_printed_value_stands_and_an_unknown_modifier_with_one_is_custom():
    gestures, other = one("Blast 8d6; Gestures (-1), Constant Pain (-½)").ability.modifiers
    assert (gestures.key, gestures.value) == ("gestures", -1)
    assert (other.key, other.label, other.base) == ("custom", "Constant Pain", Fraction(-1, 2))


def test_a_limitation_alone_on_its_line_is_no_heading():
    assert paid("Resistant Protection (8 PD/8 ED);\nCosts Endurance (-½)") == [16]


def test_stated_figures_that_differ_are_remarked_on():
    assert one("20 " + BOLT.replace("50", "45")).remarks == (
        "The text says 45 Active Points; by the rules it is 50",
        "The text says a cost of 20; by the rules it is 22",
    )


@pytest.mark.parametrize(
    "text",
    [
        "Frobnicate 3d6 (-1/2)",
        "Blast: Frobnicate 2d6",
        "Blast 40 points",
        "Flight 20m, Fizzbang",
        "Blast 8d6; OAF (-1), Fizzbang",
        "Blast 8d6, Reduced Endurance",
        "Life Support (Safe in Lava)",
        "Power Surge 12-",
        "Blast 8d6 (Armor Piercing)",
        "RKA 2d6 (4 charges, OAF)",
        "Blast 8d6; OAF (-1) plus Fizzbang",
        'Flight 10"',
        "Flight 10/20m",
        "Skin: PD 3/4",
        "Psychological Complication: Greedy (Common, Strong, Total)",
    ],
)
def test_what_is_not_understood_is_flagged_and_keeps_its_text(text):
    stealth, pasted = read_write_ups(f"Stealth 11-\n{text}")
    assert not stealth.ability.unpriced
    assert pasted.ability.unpriced
    assert text in (pasted.ability.label, pasted.ability.notes)


def test_slots_members_and_parts_nest_with_ids_by_line():
    text = """POWERS
    30 Wand: Multipower, 60-point reserve; all OAF (-1)
    3u 1) Blast 12d6; OAF (-1)
    6m 2) Blast 8d6 plus Sight Group Flash 4d6

    Cost Skills
    3 Scholar
    1 KS: Herbs 11-
    3 Stealth 11-
    Total Skills Cost: 7"""
    wand, scholar, stealth = pasted = read_write_ups(text)
    assert [ability.id for ability in walk([wand.ability])] == ["2", "3", "4", "4.1", "4.2"]
    assert [(slot.fixed_slot, slot.modifiers) for slot in wand.ability.members] == [(True, ()), (False, ())]
    assert (scholar.line, stealth.line, [each.remarks for each in pasted]) == (7, 9, [(), (), ()])
    assert paid(text) == [39, 4, 3]


def test_a_heading_over_numbered_lines_is_a_list_and_passes_on_its_modifiers():
    assert paid("Fire Spells; all slots Gestures (-¼)\n1) Blast 4d6\n2) Flight 10m") == [16 + 8]


def test_skills_run_together_on_one_line_are_each_read():
    assert paid("Skills: Climbing 11-, KS: Herbs 12-, WF: Blades, Bows") == [3, 3, 2]


def test_equipment_costs_no_points():
    assert one("Equipment\nSword: HKA 1d6; OAF (-1)").ability.section == "equipment"


def test_a_roll_is_read_against_the_characters_own_values():
    assert paid("Stealth 13-", values={"dex": 18}) == [3]


def test_a_characteristic_in_a_file_does_not_move_the_rolls_on_other_lines():
    build = read(b"+10 DEX\nStealth 13-")[0].file.build
    rows = {row.id: (row.cost, row.roll) for row in make_sheet(build, CampaignRules()).rows() if row.id in ("1", "2")}
    assert rows == {"1": (20, None), "2": (7, 13)}
    assert [
        is_plain_characteristic(each.ability, STANDARD) for each in read_write_ups("+10 DEX\n+5 STR; OAF (-1)")
    ] == [
        True,
        False,
    ]


def test_a_books_table_of_characteristics_sets_the_rolls_below_it():
    text = """Val Char Cost Roll Notes
    18 DEX 16 13-
    13 INT 3 12- PER Roll 14-
    8 PRE -2 11- PRE Attack: 1½d6
    4 SPD 20 Phases: 3, 6, 9, 12
    40 END 4
    30 STUN 5 Total Characteristics Cost: 46
    Movement: Running: 14m
    Cost Skills
    Stealth 13-
    Deduction 13-"""
    assert paid(text) == [16, 3, -2, 20, 4, 5, 2, 3, 5]
    assert [each.remarks for each in read_write_ups(text)] == [()] * 9


@pytest.mark.parametrize("text", ["Stealth 13-\nSTR 15 DEX 18", "Str 15, Dex 18, Stealth 13-", "DEX 14+4\nStealth 13-"])
def test_a_whole_value_in_a_file_moves_the_rolls(text):
    sheet = make_sheet(read(text.encode())[0].file.build, CampaignRules())
    assert [row.cost for row in sheet.rows() if row.key == "stealth"] == [3]


def test_a_whole_value_adds_only_what_the_character_lacks_and_is_taken_once():
    first, again = read_write_ups("10 STR 20\nSTR 18", values={"str": 15})
    assert (first.ability.levels, is_plain_characteristic(first.ability, STANDARD), first.remarks) == (5, True, ())
    assert (again.ability.unpriced, is_plain_characteristic(again.ability, STANDARD)) == ("line 1 gives STR too", False)


@pytest.mark.parametrize(
    ("text", "costs"),
    [
        ("Flight 10m\nFlight 10m; OAF (-1)", [10, 5]),
        ("Senses: +3 PER with all\nSense Groups\nNightvision", [9, 5]),
        ("1 Equipment Points: 5\n1 Equipment Points: 5", [1, 1]),
        ("Blast 8d6\nResistant (+½) for 10 PD/10 ED", [40, 10]),
        ("Luck 3d6\nArmor Piercing (+¼) for up to\n60 Active Points of Blast", [15, 15]),
        ("Sight Group Flash 8d6\nSight and Hearing Groups Flash\n8d6", [40, 45]),
        ("Regeneration (1 BODY per Turn)\nRegeneration (1 BODY per Turn), Can Heal\nLimbs", [16, 21]),
        ("Contact: the Guild, Organization\nContact (x3) 12-", [9]),
        ("Contact: the Guild,\nOrganization Contact (x3) 12-", [9]),
        ("Fringe Benefit: Local Police\nPowers", [2]),
        ("Endurance Reserve (100 END, 21 REC)\nReserve: (39 Active Points); REC: Limited Recovery (-1)", [32]),
        ("Social Complication: Cursed.\nFrequently, Minor\nHunted: Summer (Frequently, Mo Pow, Kill)", [10, 20]),
        ("PSYCH COMP: WILL NOT\nTOUCH COLD\nIRON (VERY COMMON; STRONG)", [20]),
        ("Offensive Strike: 1/2 Phase, -2 OCV, +1\nDCV, 6d6 Strike\nBolt: Blast 8d6", [5, 40]),
    ],
)
def test_lines_are_joined_only_within_an_entry(text, costs):
    assert paid(text) == costs


def test_a_line_that_is_not_understood_does_not_become_the_name_of_the_next():
    first, second = read_write_ups("Gate: Teleportation 20m, Fizzbang (20 Active Points); OAF (-1)\nBolt: Blast 8d6")
    assert (bool(first.ability.unpriced), second.ability.name) == (True, "Bolt")


@pytest.mark.parametrize(
    "first",
    ["+2 with Swords", "Language: Elvish", "Hunted: The Guild", "Follower: 100 points", "Detect Magic", "Drain"],
)
@pytest.mark.parametrize(
    ("second", "cost"),
    [(BOLT, 22), ("Language: Orcish (fluent conversation)", 2), ("Psych Comp: Greedy (Common, Strong)", 15)],
)
def test_a_line_that_leaves_a_choice_open_is_flagged_apart_from_the_next(first, second, cost):
    above, below = read_write_ups(f"{first}\n{second}")
    assert (bool(above.ability.unpriced), below.text, price_alone(below.ability, CampaignRules()).cost) == (
        True,
        second,
        cost,
    )


@pytest.mark.parametrize(
    ("text", "costs", "remark"),
    [
        ("KS: Herbs 12", [3], "12 was taken for its roll"),
        ("Contact: Voss 12", [3], "12 was taken for its roll"),
        ("Contact: Voss", [1], "It gives no roll, so 8- was taken"),
        ("AK: Route 66", [2], "All of “Route 66” was taken for its subject"),
        ("PS: Cook, Stealth", [2], "All of “Cook, Stealth” was taken for its subject"),
        ("Fire Bolt, Blast 8d6; OAF (-1)", [20], "“Fire Bolt” was taken for its name"),
        ("Fire Bolt (Blast 8d6)", [40], "“Fire Bolt” was taken for its name"),
        ("(25) Blast 4d6\n[6] +2 with Swords", [20, 6], "The text says a cost of 25; by the rules it is 20"),
        ("Multipower, 20-point reserve\nBlast 4d6", [20, 20], "It has no slots: number them “1)”, “2)” under it"),
        ("Stealth, Fire Bolt: Blast 8d6", [40], "All of “Stealth, Fire Bolt” was taken for its name"),
        ("KS: Apollo 13 11-", [2], ""),
        ("Favor: the Duke (3 points)", [3], ""),
        ("Stealth 12-, Sword: HKA 1d6", [5, 15], ""),
        ("Contact: Voss 11-, Money: Wealthy", [2, 10], ""),
    ],
)
def test_a_name_or_a_subject_takes_in_no_figure_or_purchase_in_silence(text, costs, remark):
    assert (paid(text), "".join(read_write_ups(text)[0].remarks)) == (costs, remark)


def test_a_power_is_not_taken_for_what_the_line_above_drains():
    drain, blast = read_write_ups("Drain STR\nBlast 8d6")
    assert (bool(drain.ability.unpriced), price_alone(blast.ability, CampaignRules()).cost) == (True, 40)
    assert paid("Drain\nBlast 2d6") == paid("Drain STR and\nDEX 2d6") == [20]


def test_what_to_add_is_given_in_plain_words():
    assert "“8 2m Areas”" in read_write_ups("Blast 8d6, Area Of Effect")[0].ability.unpriced


def test_an_explosion_of_no_size_is_the_cheapest_and_says_so():
    (remark,) = one("Blast 4d6 Explosion").remarks
    assert "an 8m Radius was taken" in remark
    assert one("Blast 4d6, Explosion (+½)").ability.modifiers[0].levels == 32


def test_levels_with_two_attacks_are_never_those_for_a_single_one():
    pasted = one("4 +2 OCV with Bite and Claws")
    assert pasted.ability.option == "with-a-small-group-of-attacks"
    assert pasted.differences == ("The text says a cost of 4; by the rules it is 6",)


@pytest.mark.parametrize("cost", [4, 6])
def test_the_cost_settles_whether_unknown_words_name_one_attack_or_two(cost):
    pasted = one(f"{cost} +2 with Sword and Shield")
    assert (pasted.paid, pasted.is_unpriced, pasted.differences) == (cost, False, ())


def test_a_complication_among_the_parts_of_a_power_is_flagged_and_the_rest_is_read():
    both, stealth = read_write_ups("Blast 8d6 plus Unluck 2d6\nStealth 11-")
    assert (both.is_unpriced, stealth.paid) == (True, 3)


def test_a_text_that_comes_twice_is_settled_afresh():
    assert paid("6 +2 with Swords\n10 +2 with Swords\n6 +2 with Swords") == [6, 10, 6]


def test_a_subject_that_is_worded_like_one_of_the_choices_is_kept():
    (hunted,) = read_write_ups("Hunted: The Watch (Frequently, As Pow, Watching)")
    assert (hunted.ability.subject, price_alone(hunted.ability, CampaignRules()).cost) == ("The Watch", 5)


def test_an_unknown_modifier_does_not_take_in_the_next_ability():
    first, second = read_write_ups("Blast 8d6; OAF (-1), Fizzbang\nStealth 13-")
    assert (bool(first.ability.unpriced), second.ability.key) == (True, "stealth")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_in_each_encoding_that_notepad_saves(encoding):
    data = "\r\nFée’s Bolt: Blast 2½d6; OAF (–1)\r\n".encode(encoding)
    (ability,) = read(data)[0].file.build.abilities
    assert (ability.id, ability.name, price_alone(ability, CampaignRules()).real) == ("2", "Fée's Bolt", 6)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Stealth 11-\n" * (MAX_PASTE // 11), "200 KB"),
        (b"x\n" * 20_000, "10,000 lines"),
        (b"Blast " * 1000, "line 1 is longer"),
        (b"Stealth\n" * 2100, "2,000 abilities"),
        (b"\n \n", "no write-ups"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81\x8d", "not text"),
    ],
    ids=["size", "lines", "line", "count", "blank", "picture"],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(data, cause):
    with pytest.raises(RefusedError, match=cause):
        read(data)


STORY = "The ferryman had not been seen since the spring floods.\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (STORY * 400, "it holds no write-ups"),
        ("12:04:55 +0100 INFO worker[3]: GET /items/39 took 3 ms, status 200\n" * 400, "it holds no write-ups"),
        ("7,Ann Lee,Oslo,12.50\n" * 1100, "it holds no write-ups"),
        (f"Blast 8d6\n{STORY * 2200}", "most of it is not write-ups, from line 2 on"),
        ("22 Bolt: Blast 8d6; OAF (-1) 4\n" * 2200, "2,000 abilities"),
    ],
    ids=["prose", "log", "csv", "mostly prose", "too many"],
)
def test_much_text_that_cannot_be_added_is_refused_with_its_cause_before_a_line_is_read(text, cause, monkeypatch):
    monkeypatch.delattr("rules.formats.write_up.page.lines.parse_row")
    with pytest.raises(RefusedError, match=cause):
        read_write_ups(text)


def test_good_entries_are_read_around_a_long_story():
    pasted = read_write_ups(f"{STORY * 200}Blast 8d6,\nArmor Piercing\n{STORY * 200}Mental\nDefense 5")
    assert [each.paid for each in pasted if not each.is_unpriced] == [50, 5]


@pytest.mark.parametrize(
    "layout",
    ["{story}\nName: Rat\n{rat}", "{story}\nRat (5 of 150 points)\n{rat}", "Name: Rat\n{rat}\nName: Marsh\n{story}"],
    ids=["foreword", "over our own title", "appendix"],
)
def test_a_long_story_beside_a_creature_does_not_refuse_the_bestiary(layout):
    text = layout.format(story=STORY * 400, rat="\nNightvision\n")
    builds = {each.file.build.profile.name: each.file.build for each in read(text.encode())}
    assert [each.key for each in builds["Rat"].abilities] == ["nightvision"]


def test_the_wrapped_lines_of_a_description_do_not_count_towards_the_most_abilities():
    description = textwrap.fill("It is cast at dusk by those who ply the old ferry of Aarn, " * 16, 40)
    pasted = read_write_ups(f"Bolt: Blast 8d6; OAF (-1)\n\n{description}\n\n" * 100)
    assert [each.paid for each in pasted if not each.is_unpriced] == [20] * 100


def test_a_narrowly_wrapped_complication_is_not_taken_for_prose():
    words = "Smells of tar\nand has a very odd\nlook. Not like us.\nMarked, to those\nwho can see it."
    read = one(f"5 Distinctive\nFeatures: {words} (Easily\nConcealed, Noticed and\nRecognizable)")
    assert (read.ability.key, read.is_unpriced, read.differences) == ("distinctive-features", False, ())


def test_a_long_list_in_which_each_write_up_has_a_fault_is_flagged_and_not_refused():
    pasted = read_write_ups(f"Bolt: Blast 8d6; OAF (-1), {'Fizzbang ' * 22}\n" * 100)
    assert [each.is_unpriced for each in pasted] == [True] * 100


def test_lines_of_notes_do_not_count_towards_the_most_abilities():
    pasted = read_write_ups("Blast 2d6\nNotes: Loud.\n" * 1100)
    assert [each.ability.notes for each in pasted] == ["Loud."] * 1100


@st.composite
def mangled(draw):
    pieces = re.findall(r"\w+|\W", "\n".join(draw(st.lists(st.sampled_from(list(COSTS)), min_size=1, max_size=3))))
    odd = st.sampled_from([*pieces, *"()“”:;,\n\t٣²", "999999", "9" * 30, "1/0", " plus ", "1) ", "(cost 5)"])
    for _ in range(draw(st.integers(1, 6))):
        at = draw(st.integers(0, len(pieces)))
        pieces[at : at + draw(st.integers(0, 3))] = draw(st.lists(odd, max_size=2))
    return "".join(pieces)


@settings(max_examples=150, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(mangled() | st.text())
def test_any_text_is_read_or_refused_and_what_is_read_makes_a_sheet(text):
    with contextlib.suppress(RefusedError):
        pasted = read_write_ups(text)
        sheet = make_sheet(Build(abilities=tuple(each.ability for each in pasted)), CampaignRules())
        assert {row.id for row in sheet.rows()} >= {each.ability.id for each in pasted}


def test_tracking_with_no_sense_named_is_the_skill_and_no_other_sense_modifier_is_guessed():
    skill, sense, vague = (each.ability for each in read_write_ups("Tracking\nTracking with Normal Smell\nRange"))
    assert (skill.key, sense.key) == ("tracking", "tracking-sense")
    assert (skill.unpriced, sense.unpriced, bool(vague.unpriced)) == ("", "", True)
