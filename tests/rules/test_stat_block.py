"""The stat block: how it reads, and that it pastes back as the same character."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules.build import SECTIONS, Ability, Build, Modifier, Profile, walk
from rules.build.edits import copied
from rules.campaign import CampaignRules, ExtraCharacteristic
from rules.catalogue.fresh import new_ability, with_every_characteristic
from rules.costs.pricing import every, price_build
from rules.formats import hdc
from rules.formats.stat_block import markdown_block, plain_block
from rules.formats.write_up import read, read_write_ups
from rules.sheet import make_sheet
from tests.needs import corpus, corpus_names
from tests.rules.making import STANDARD

RULES = CampaignRules()
ESSENCE = ExtraCharacteristic(name="Essence", start=10)
NO_STUN = "takes-no-stun-loses-abilities-when-takes-body"
OAF = Modifier(key="focus", option="oaf")


def ability(key, section=None, **fields):
    return replace(new_ability(key, STANDARD, section), **fields)


def costs(abilities, rules):
    """What each line costs, in the order of the sheet."""
    build = with_every_characteristic(Build(abilities=tuple(abilities)), STANDARD)
    priced = sorted(price_build(build, rules), key=lambda item: SECTIONS.index(item.ability.section))
    lines = (item for item in every(priced) if not item.container or item.container.holds == "members")
    return [(item.active, item.cost) for item in lines if item.entry.key != "list"]


def pasted_back(build):
    """What follows the Characteristics."""
    return read_write_ups(plain_block(make_sheet(build, RULES)))[len(STANDARD.characteristics) :]


def assert_reads_back(build, rules, blocks=(plain_block,)):
    sheet = make_sheet(build, rules)
    for text in (block(sheet) for block in blocks):
        pasted = read_write_ups(text, rules)
        assert [one.unpriced for each in pasted for one in walk([each.ability]) if one.unpriced] == [], text
        assert [remark for each in pasted for remark in each.remarks if "The text says" in remark] == [], text
        own = len(sheet.characteristics)
        again = [replace(each.ability, section="characteristics") for each in pasted[:own]]
        again += [each.ability for each in pasted[own:]]
        assert costs(again, rules) == costs(build.abilities, rules), text
    return pasted[own:]


def wizard():
    slots = (
        ability("blast", levels=12, name="*Bolt*"),
        ability("flash", levels=12, fixed_slot=False, modifiers=(Modifier(key="charges", levels=4),)),
    )
    abilities = (
        ability("dex", levels=4),
        ability("stealth"),
        ability("dex", "powers", levels=4, counts="always"),
        ability("pd", "powers", levels=5),
        ability("multipower", name="Wand", amounts={"reserve": 60}, modifiers=(OAF,), members=slots),
        Ability(id="rope", section="equipment", key="custom-power", name="Rope", base=Fraction(0)),
    )
    return Build(profile=Profile(name="Blast (the 2nd)"), abilities=abilities)


def test_the_plain_block_gives_values_with_rolls_and_then_each_ability_with_its_cost():
    rules = CampaignRules(total_points=150, matching_complications=0)
    assert plain_block(make_sheet(wizard(), rules)).splitlines() == [
        "Blast (the 2nd) (61 of 150 points)",
        "",
        "Characteristics (8)",
        "STR 10 11-, DEX 18 13- (14 without Powers), CON 10 11-, INT 10 11-, EGO 10 11-, PRE 10 11-",
        "OCV 3, DCV 3, OMCV 3, DMCV 3, SPD 2",
        "PD 2, ED 2, REC 4, END 20, BODY 10, STUN 20",
        "Running 12m, Swimming 4m, Leaping 4m",
        "Phases 6, 12; PD 7, ED 2",
        "",
        "Skills (3)",
        "  3  Stealth 13-",
        "",
        "Powers (50)",
        "  8  +4 DEX",
        "  5  +5 PD",
        " 30  Wand: Multipower, 60-point reserve (60 Active Points); all slots OAF (-1)",
        " 3f    1) *Bolt*: Blast 12d6 (60 Active Points) [END 6]",
        " 4v    2) Sight Group Flash 12d6 (60 Active Points); 4 Charges (-1) [4]",
        "",
        "Equipment",
        "Rope (gear)",
    ]


def test_markdown_keeps_the_players_text_as_text():
    lines = markdown_block(make_sheet(wizard(), RULES)).splitlines()
    assert r"  - 3f 1\) **\*Bolt\*:** Blast 12d6 (60 Active Points) \[END 6\]" in lines


def test_a_saved_block_is_the_same_character():
    sheet = make_sheet(read(plain_block(make_sheet(wizard(), RULES)).encode())[0].file.build, RULES)
    assert (sheet.profile.name, sheet.points.spent, sheet.points.by_section["characteristics"]) == (
        "Blast (the 2nd)",
        61,
        8,
    )


@pytest.mark.parametrize(
    "abilities",
    [
        wizard().abilities,
        (ability("str", levels=13), ability("dex", levels=-12), ability("running", levels=-4)),
        (ability("pd", levels=6, covers_base=True, modifiers=(Modifier(key="hardened", levels=1),)),),
        (ability("pd", levels=4), ability("automaton", option=NO_STUN)),
        (ability("custom-characteristic", label="Essence", levels=3),),
        (ability("running", levels=4, modifiers=(OAF,)),),
        (ability("enhanced-perception", option="all-sense-groups", levels=2), ability("danger-sense", levels=1)),
        (ability("blast", levels=8, spell=True), ability("flight", levels=8, granted=True), ability("list")),
        (ability("blast", levels=8, multiplier=Fraction(1, 2)),),
    ],
)
def test_what_a_campaign_changes_pastes_back_too(abilities):
    rules = CampaignRules(
        spell_divisor=3, multipliers_allowed=True, maxima={"str": 20}, extra_characteristics=(ESSENCE,)
    )
    assert_reads_back(Build(abilities=abilities), rules, (plain_block, markdown_block))


@pytest.mark.parametrize("name", corpus_names("characters/*.hdc"))
def test_a_real_character_pastes_back_at_the_same_costs(name):
    file = hdc.read(corpus(name).read_bytes()).file
    assert_reads_back(file.build, file.rules, (plain_block, markdown_block))


@pytest.mark.parametrize("source", ["hd", "fv"])
def test_real_abilities_paste_back_at_the_same_costs(source):
    files = [hdc.read(path.read_bytes()).file for path in sorted(corpus("abilities").glob(f"{source}-*.hdc"))]
    found = [copied(each) for file in files for each in file.build.abilities if each.section != "characteristics"]
    assert len(found) >= len(files) > 30
    assert_reads_back(Build(abilities=tuple(found)), RULES)
