"""Whole stat blocks, as the books, HERO Designer, forums and wikis lay them out. Each total is worked by hand."""

import textwrap
from dataclasses import replace
from pathlib import Path

import pytest

from rules.build import Build
from rules.campaign import CampaignRules
from rules.campaign.fresh_builds import fresh_build
from rules.catalogue.sheet_kinds import sheet_kinds
from rules.core.fields import RefusedError
from rules.costs.pricing import price_alone
from rules.formats.stat_block import plain_block
from rules.formats.write_up import read_paste, read_stat_blocks, read_write_ups
from rules.sheet import make_sheet
from rules.wording import write_up
from tests.rules.test_write_up_costs import one, paid

RULES = CampaignRules()
# For each creature in the file: its name, its kind, its points and its Complications.
BLOCKS = {
    "book": [("Fen Drake", "character", 192, 30)],
    "designer": [("Ysolde Marr", "character", 153, 25)],
    "compact": [("Reed Cutter", "character", 68, 10), ("Bog Hound", "character", 69, 0)],
    "templates": [("Hill Dwarf", "character", 9, 0), ("Reed Elf", "character", 18, 5)],
    "cost-last": [("Lamp Wight", "character", 56, 0)],
    "wiki": [("Gate Sergeant", "character", 60, 0)],
    "kinds": [("Reed Barge", "vehicle", 12, 0), ("Mud Servant", "automaton", 24, 0)],
}
VALUES = "Val Char Cost\n15 STR 5\n14 DEX 8\n"


def sample(name):
    return (Path(__file__).parent / "stat_blocks" / f"{name}.txt").read_text(encoding="utf-8")


def block(text):
    (only,) = read_stat_blocks(text)
    return only


def sheet_of(text):
    return make_sheet(block(text).build, RULES)


def values(text):
    return {row.key: row.value.most for row in sheet_of(text).characteristics}


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width, break_long_words=False) for line in text.split("\n"))


@pytest.mark.parametrize("name", BLOCKS)
def test_a_block_comes_to_its_own_totals(name):
    blocks = read_stat_blocks(sample(name))
    sheets = [make_sheet(each.build, RULES) for each in blocks]
    found = [(each.profile.name, each.kind.key, each.points.spent, each.points.complications) for each in sheets]
    assert found == BLOCKS[name]
    assert [row.unpriced for each in sheets for row in each.rows() if row.unpriced] == []
    assert [each.differences for each in blocks] == [()] * len(blocks)


@pytest.mark.parametrize("name", [name for name in BLOCKS if name != "wiki"])
@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: wrapped(text, 29),
        lambda text: wrapped(text, 44),
        lambda text: wrapped(text, 62).replace("\n", "\r\n\r\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: textwrap.indent(text.replace(" ", "  "), "\t"),
        lambda text: text.replace("½", "1/2").replace("¼", "1/4").replace("(-", "(–"),
    ],
)
def test_a_block_reads_the_same_however_it_is_spaced_or_wrapped(name, retyped):
    def read(text):
        blocks = read_stat_blocks(text)
        return [(each.profile, each.differences, plain_block(make_sheet(each.build, RULES))) for each in blocks]

    assert read(retyped(sample(name))) == read(sample(name))


@pytest.mark.parametrize("name", BLOCKS)
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_letter_case_makes_no_difference(name, case):
    def read(text):
        return [([each.paid for each in block.entries], block.differences) for block in read_stat_blocks(text)]

    assert read(case(sample(name))) == read(sample(name))


def test_prose_is_filed_under_the_story_and_experience_is_kept():
    drake = block(sample("book"))
    assert drake.profile.background.startswith("Ecology: It dens in the roots")
    assert (drake.profile.personality, drake.build.experience) == ("Idle until something shines.", 37)
    assert drake.profile.description == "Green-black, and about as long as a punt."
    assert read_stat_blocks(sample("compact"))[1].profile.tactics.startswith("It circles")
    assert block(sample("wiki")).profile.background.startswith("A veteran of the river wars")


def test_notes_under_a_run_of_entries_are_the_creatures():
    assert block(f"{VALUES}Skills: Stealth 12-, Climbing 12-\nNotes: It hunts.").profile.notes == ("It hunts.",)


@pytest.mark.parametrize("lines", ["ODD THINGS\nStealth 12-, Climbing 12-", "Equipment\nODD THINGS\n3 torches"])
def test_a_line_that_is_taken_for_a_heading_is_remarked_on(lines):
    assert any("“ODD THINGS”, was taken for a heading" in note for note in block(lines).notes)


def test_an_ability_after_a_paragraph_is_no_part_of_it():
    read = block(f"{VALUES}Appearance: Tall.\n3 Stealth 12-\nTactics 11-")
    assert (read.profile.description, [each.ability.key for each in read.entries[2:]]) == (
        "Tall.",
        ["stealth", "tactics"],
    )


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("3 Stealth 12-\nTotal Cost: 16", "Total Cost, 16 of 16: matches the text"),
        (
            "3 Stealth 12-\nTotal Cost: 21",
            "Total Cost, 16 of 21: 5 points less than the text says; each line’s cost agrees, so a line may be missing",
        ),
        (
            "4 Nightvision\n17 Total Cost",
            "Total Cost, 18 of 17: 1 point more than the text says; our figures differ on line 4",
        ),
        ("4 Fizzbang\nTOTAL POINTS = 17", "Total Points, 17 of 17: matches the text, but line 4 is not priced"),
        ("Cost Powers\n5 Nightvision\n3 Lightsleep\nPowers Cost: 8", "Powers Cost, 8 of 8: matches the text"),
    ],
)
def test_a_total_is_set_beside_ours_with_where_any_difference_lies(lines, said):
    assert list(map(str, block(VALUES + lines).totals)) == [said]


def test_each_figure_that_differs_is_one_remark():
    assert len(block(f"{VALUES}4 Nightvision\nTotal Characteristics Cost: 13\nTotal Cost: 17").differences) == 2


def test_spells_that_each_have_a_total_are_checked_one_by_one():
    totals = block("Blast 8d6\nTotal Cost: 40\nFlight 10m\nTotal Cost: 12").totals
    assert [(each.stated, each.ours) for each in totals] == [(40, 40), (12, 10)]


@pytest.mark.parametrize(
    ("lines", "mode", "metres", "points"),
    [
        ("Movement: Running: 16m\nCost Powers END\n4 Swift: Running +4m (16m total) 1", "running", 16, 4),
        ("Movement: Running: 18m\nCost Powers END\n4 Swift: Running +4m 1", "running", 18, 6),
        ("Movement: Running: 12m\nPowers\nBoots: Running +8m; OAF (-1)", "running", 20, 4),
        ("Movement\nRunning: 6m/12m\nPowers\nRunning -6m", "running", 6, -6),
        ("Movement: Running 12m, Swimming 10m (20m NC)", "swimming", 10, 3),
        ("16m RUN 4\nMovement: Running: 16m", "running", 16, 4),
        ("Running 16m\nPowers\nRunning +4m", "running", 16, 4),
        ("Movement: Flight: 10m\nPowers\nWings: Flight 10m; Restrainable (-½)", "running", 12, 7),
        ("Movement: Flight: 10m", "running", 12, 10),
    ],
)
def test_movement_is_paid_for_once(lines, mode, metres, points):
    text = f"STR 10, DEX 10\n{lines}"
    assert (values(text)[mode], sheet_of(text).points.spent) == (metres, points)


def test_movement_that_is_sold_back_is_gone_at_all_times():
    running = next(row for row in sheet_of(sample("book")).characteristics if row.key == "running")
    assert (running.value.always, running.value.most) == (8, 8)


def test_a_movement_line_that_the_powers_do_not_come_to_is_remarked_on():
    read = block("Movement: Flight: 30m\nPowers\nFlight 20m")
    assert read.remarks == ("Line 1: The text says Flight 30m; what is bought gives 20m.",)


@pytest.mark.parametrize(
    "text",
    [
        "Val Char Roll\n15 STR 12-\n14 DEX 12-",
        "15 STR 12-\n14 DEX 12-",
        "STR\tDEX\n15\t14",
        "| STR | DEX |\n|---|---|\n| 15 | 14 |",
        "Cost Char Value\n5 STR 15\n8 DEX 14",
        "Val Char Base Points Total Roll\n15 STR 10 5 15 12-\n14 DEX 10 8 14 12-",
        "Val Char Cost Roll Val Char Cost Roll\n15 STR 5 12- 14 DEX 8 12-",
        "Val Char Cost Roll Notes\n15 STR 5 12- Lift 200 kg; 3d6 [1] 14 DEX 8 12-",
        "STR: 15 / DEX: 14",
        "15 STR 14 DEX",
        "15 STR 14 DEX 2 SPD\nPhases: 6, 12",
        "Goblin: STR 15, DEX 14,\nCON 10",
        "Characteristics: STR 15, DEX 14",
        "Goblin — STR 15, DEX 14, CON 10",
    ],
)
def test_characteristics_in_each_layout(text):
    assert (values(text)["str"], values(text)["dex"], sheet_of(text).points.spent) == (15, 14, 13)
    assert block(text).differences == ()


@pytest.mark.parametrize(
    "text",
    [
        "Cost Power END\n40 Blast 8d6 4\n5 +5 CON",
        "END Power Cost\n4 Blast 8d6 40\n+5 CON 5",
        "Power END Cost\nBlast 8d6 4 40\n+5 CON 5",
        "Power Cost END\nBlast 8d6 40 4\n+5 CON 5 -",
        "Cost END Power\n40 4 Blast 8d6\n5 +5 CON",
        "END Cost Power\n4 40 Blast 8d6\n5 +5 CON",
        "END Power\n4 Blast 8d6\n+5 CON",
    ],
)
def test_the_heading_says_which_figure_is_the_cost(text):
    assert (paid(text), block(text).differences) == ([40, 5], ())


def test_tables_that_buy_nothing_go_in_the_notes():
    read = block(
        f"{VALUES}DEFENSES\nType Amount\nMental Defense 0\nCOMBAT INFORMATION\nOCV: 3 DCV: 3\nSKILLS\n3 Stealth 12-\n"
        "Total Cost: 16\nOPTIONS\nCost Power\n5 Big: +5 STR"
    )
    assert ([each.paid for each in read.entries], read.differences) == ([5, 8, 3], ())
    assert all(line in read.profile.notes[0] for line in ("Mental Defense 0", "OCV: 3 DCV: 3", "5 Big: +5 STR"))


def test_a_line_that_is_taken_into_a_subject_with_no_cost_to_check_it_is_remarked_on():
    assert one("KS: The Ancient History Of Old\nAarn 11-").remarks == ("Line 2 was taken for more of it",)


def test_a_name_with_a_roll_is_an_unknown_skill_and_no_power():
    ability = one("Healing Lore 12-").ability
    assert (ability.section, ability.label, bool(ability.unpriced)) == ("skills", "Healing Lore 12-", True)


@pytest.mark.parametrize(
    ("text", "worded"),
    [
        ("5 Nose: Tracking with Normal Smell 0", "Tracking with Normal Smell"),
        ("6 Scent: Discriminatory with Normal Smell 1", "Discriminatory with Normal Smell"),
        (
            "Flight 1m, MegaScale (1m = 100 lightyears; +4¾)",
            "Flight 1m, MegaScale (1m = 1,000,000,000,000,000 km; +4¾)",
        ),
        ("Flight 1m, MegaScale (1m = 1 million km)", "Flight 1m, MegaScale (1m = 1,000,000 km; +2½)"),
    ],
)
def test_wording_keeps_its_figures_and_takes_in_no_column(text, worded):
    assert write_up(price_alone(one(text).ability, RULES)).partition(" Active")[0].startswith(worded)
    assert one(text).ability.option_text[-1:] not in tuple("01")


def test_a_templates_options_are_notes_and_no_second_creature():
    options = "Options\nCost Ability\n+5 Deep Dwarf: Add Nightvision"
    table = "Cost Ability\n3 +3 CON\nTotal Cost Of Template Abilities: 3"
    dwarf, _ = both = read_stat_blocks(f"HILL DWARF\n{table}\n\n{options}\n\nOGRE\n{table}")
    found = [(each.profile.name, [entry.paid for entry in each.entries]) for each in both]
    assert found == [("Hill Dwarf", [3]), ("Ogre", [3])]
    assert "Deep Dwarf" in dwarf.profile.notes[0]


@pytest.mark.parametrize(
    ("text", "taken_for"),
    [
        ("Cost Powers END\n20 Volley: Blast 6d6; Only for up to 5\nshots a day (-1/2)", "5 that ends line 2"),
        ("Powers\n7 Rage: +10 STR; Only when fighting for 4\nthe clan (-1/2)", "4 that ends line 2"),
        ("Powers\n7 Rage: +10 STR; Only when fighting w/ 3\nkinsmen (-1/2)", "3 that ends line 2"),
    ],
)
def test_a_figure_that_may_be_end_or_wording_is_remarked_on(text, taken_for):
    assert any(taken_for in remark for remark in one(text).remarks)


def test_a_slot_without_a_number_stays_in_its_multipower():
    assert paid("30 Multipower, 30-point reserve\n3f 1) Blast 6d6\n3f Drain STR 3d6") == [36]


def test_a_name_of_the_catalogue_is_whole_across_a_break_over_the_cost_column():
    eyes = one("Ability Cost\nDwarven Eyes: Infrared\nPerception (Sight Group) 5")
    assert (eyes.ability.key, eyes.paid) == ("infrared-perception", 5)


@pytest.mark.parametrize(
    ("run", "subjects"),
    [
        ("KS: Saints, Relics and Shrines 13-, Stealth 11-", ["Saints, Relics and Shrines", ""]),
        ("Stealth 11-, KS: Saints, Relics, and Shrines 13-", ["", "Saints, Relics, and Shrines"]),
        ("PS: Cook, Fizzbang 12-", ["Cook", ""]),
        ("PS: Cook, and Stealth 12-", ["Cook", ""]),
    ],
)
def test_a_list_in_a_subject_stays_whole_in_a_run_and_takes_in_no_other_skill(run, subjects):
    assert [each.subject for each in block(f"Skills: {run}").build.abilities] == subjects


def test_the_characteristics_total_may_end_a_row_that_is_struck_out():
    read = block(f"{VALUES}— STUN — Total Characteristics Cost: 13")
    assert (len(read.entries), [str(each) for each in read.totals]) == (
        2,
        ["Total Characteristics Cost, 13 of 13: matches the text"],
    )


@pytest.mark.parametrize("kind", sheet_kinds())
def test_our_own_export_of_each_kind_of_sheet_reads_back_as_that_kind(kind):
    fresh = fresh_build(kind, RULES, "IRON MAY")
    build = replace(fresh, abilities=tuple(replace(each, levels=2) for each in fresh.abilities))
    text = plain_block(make_sheet(build, RULES))
    assert (plain_block(sheet_of(text)), block(text).differences) == (text, ())


@pytest.mark.parametrize(
    ("text", "kind", "points"),
    [
        ("Size 2, BODY 6, PD 4, ED 2", "base", 4 + 4 + 3),
        ("INT 15, DEX 10, OCV 3, DCV 3, OMCV 3, DMCV 3, SPD 2", "computer", 5),
        ("INT 15, EGO 12, DEX 10, OCV 3, DCV 3, OMCV 3, DMCV 3, SPD 2", "ai", 7),
        ("Val Char Cost\n15 STR 5\n0 EGO 0", "automaton", 5),
        ("Val Char Cost\n15 STR 5\n0 EGO -10", "character", -5),
    ],
)
def test_the_kind_of_sheet_follows_from_its_characteristics(text, kind, points):
    assert (sheet_of(text).kind.key, sheet_of(text).points.spent) == (kind, points)


def test_a_person_with_a_size_and_a_vehicle_pasted_into_a_person_are_flagged():
    assert [row.unpriced for row in sheet_of("Size 3, STR 20, CON 15").rows() if row.unpriced] == [
        "a character has no Size"
    ]
    assert "about a vehicle" in read_paste(sample("kinds").partition("MUD")[0]).remarks[0]


def test_movement_that_a_kind_of_sheet_lacks_is_flagged():
    read = block("INT 15, DEX 10, OCV 3, DCV 3, OMCV 3, DMCV 3, SPD 2\nMovement: Running: 14m")
    assert read.entries[-1].ability.unpriced == "a computer has no Running"


def test_a_paste_into_one_character_takes_one_creature_and_says_what_it_leaves_out():
    with pytest.raises(RefusedError, match="it holds 2 stat blocks"):
        read_write_ups(sample("compact"))
    paste = read_paste(sample("book"))
    assert "“Fen Drake”" in paste.remarks[0]
    assert make_sheet(Build(abilities=paste.build.abilities), RULES).points.spent == 192


def test_too_many_creatures_are_refused():
    with pytest.raises(RefusedError, match="more than 100 stat blocks"):
        read_stat_blocks("Rat\nSTR 5, DEX 12, CON 8\n" * 101)


@pytest.mark.parametrize("said", ["+2 OCV with Bite", "+2 with Bite", "+2 ocv with its bite", "+2 DCV with Bite"])
def test_levels_with_one_attack_count_with_that_one_alone(said):
    _, bite, levels = block(f"Dog\nPowers:\nSpit: Blast 2d6\nBite: HKA 1d6\nSkills:\n{said}").build.abilities
    assert levels.applies_to.abilities == (bite.id,)
