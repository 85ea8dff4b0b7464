from dataclasses import replace

import pytest

from rules.build import Build, Scope, edits
from rules.campaign.house_entries import HouseModifier, HouseSkill
from rules.campaign.magic import NO_SYSTEM, MagicSystem, Requirement, with_system
from rules.campaign.presets import NAROSIA, without_limits
from rules.formats import hdc
from rules.formats.file import CharacterFile
from rules.formats.stat_block import plain_block
from rules.formats.write_up import read_write_ups
from rules.library import library_of
from rules.library.files import starter_library
from rules.library.quick_start import begin, choose
from rules.sheet import make_sheet
from tests.rules.making import CAMPAIGN, build_of, buy, findings, mod

WIZARDRY = MagicSystem(
    key="wizardry",
    name="Wizardry",
    skill="power-skill",
    subject="Magic",
    needs_roll=True,
    divisor=3,
    required=(Requirement(("gestures",)), Requirement(("incantations", "focus"))),
    forbidden=("charges",),
)
PRAYER = MagicSystem(key="prayer", name="Prayer", skill="power-skill", subject="Faith", needs_roll=True, divisor=2)
MAGIC = buy("power-skill", subject="Magic", levels=2)  # 13- at INT 10
ROLL = mod("requires-a-roll", option="skill-roll", comment="Magic", applies_to=Scope(subjects=("Magic",)))
WORDS = (ROLL, mod("gestures"), mod("incantations"))  # -1 in all


def under(*systems, **rules):
    return replace(CAMPAIGN, magic_systems=systems or (WIZARDRY, PRAYER), **rules)


def sheet(*abilities, rules=None):
    return make_sheet(build_of(*abilities), rules or under())


def bolt(*modifiers, levels=6, **choices):
    return buy("blast", name="Bolt", levels=levels, modifiers=modifiers, **choices)


def row(of, ability):
    return next(each for each in of.rows() if each.id == ability.id)


def warnings(of):
    return [each.what for each in findings(of, "magic")]


def mended(*abilities, rules=None):
    """After the first mend of each finding in turn."""
    build, rules = build_of(*abilities), rules or under()
    for _ in range(10):
        if not (mends := [each[0] for each in make_sheet(build, rules).mends.values() if each]):
            break
        build = replace(build, abilities=mends[0].change(build.abilities))
    return make_sheet(build, rules)


def test_a_spell_belongs_to_the_system_whose_skill_it_rolls():
    spell = bolt(*WORDS)
    made = sheet(MAGIC, spell)
    # 30 ÷ 2 ÷ 3, and 13- less 1 for each 10 Active Points.
    assert (row(made, spell).cost, row(made, spell).rolls.always, warnings(made)) == (5, 10, [])


def test_the_player_can_say_that_it_is_no_spell():
    spell = bolt(ROLL, magic_system=NO_SYSTEM)
    assert (row(sheet(MAGIC, spell), spell).cost, warnings(sheet(MAGIC, spell))) == (20, [])


def test_a_system_without_a_divisor_has_the_campaigns():
    spell = bolt(*WORDS)
    assert row(sheet(spell, rules=under(replace(WIZARDRY, divisor=None), spell_divisor=5)), spell).cost == 3


def test_a_campaign_without_systems_has_its_divisor_and_no_warning():
    spell = bolt(spell=True)
    made = sheet(spell, rules=replace(CAMPAIGN, spell_divisor=3))
    assert (row(made, spell).cost, made.findings) == (10, ())


def test_a_bare_blast_is_told_all_that_it_lacks_and_the_mends_supply_it():
    spell, rules = bolt(mod("charges", levels=4), spell=True), under(replace(WIZARDRY, talent="eidetic-memory"))
    assert warnings(sheet(spell, rules=rules)) == [
        "Bolt does not roll Power: Magic",
        "Bolt lacks Gestures",
        "Bolt lacks Incantations or Focus",
        "Bolt has Charges",
        "Spells of Wizardry need the Skill Power: Magic",
        "Spells of Wizardry need the Talent Eidetic Memory",
    ]
    after = mended(spell, rules=rules)
    assert (after.findings, row(after, spell).cost, row(after, spell).rolls.always) == ((), 5, 8)


def test_among_several_systems_a_spell_is_asked_for_its_own():
    spell = bolt(spell=True)
    assert warnings(sheet(MAGIC, spell)) == ["Bolt is a spell of no magic system"]
    assert row(mended(MAGIC, spell), spell).cost == 5


def test_a_skill_that_is_switched_off_is_not_bought_twice():
    after = mended(replace(MAGIC, off=True), bolt(*WORDS))
    assert [each.id for each in after.part("skills").rows] == [MAGIC.id]


def test_a_knowledge_of_the_same_subject_casts_nothing():
    spell = bolt(*WORDS)
    made = sheet(buy("knowledge-skill", subject="Magic"), spell)
    assert (row(made, spell).rolls, warnings(made)) == (None, ["Spells of Wizardry need the Skill Power: Magic"])


def test_a_knowledge_skill_is_rolled_at_its_own_value():
    spell = bolt(spell=True)
    after = mended(spell, rules=under(replace(WIZARDRY, skill="knowledge-skill", required=())))
    assert row(after, spell).real == 24  # 30 ÷ 1¼


@pytest.mark.parametrize(
    ("ceiling", "over"),
    [({"ceiling": 30}, []), ({"ceiling": 25}, [5]), ({"ceiling": 2, "ceiling_follows_skill": True}, [4])],
)
def test_the_ceiling(ceiling, over):
    made = sheet(MAGIC, bolt(*WORDS), rules=under(replace(WIZARDRY, **ceiling)))
    assert [each.by for each in findings(made, "magic-ceiling")] == over


@pytest.mark.parametrize("holder", ["list", "multipower", "variable-power-pool"])
def test_what_a_slot_inherits_counts(holder):
    slot = bolt(mod("incantations"), levels=4)
    assert warnings(sheet(MAGIC, buy(holder, slot, modifiers=(ROLL, mod("gestures"))))) == []
    kept_back = buy(holder, slot, modifiers=(ROLL, mod("gestures", private=True), mod("charges", levels=4)))
    assert warnings(sheet(MAGIC, kept_back)) == ["Bolt lacks Gestures", "Bolt has Charges"]
    assert warnings(mended(MAGIC, kept_back)) == []


def test_a_slot_cannot_leave_the_system_that_divides_its_reserve():
    reserve = buy("multipower", bolt(magic_system=NO_SYSTEM), magic_system="prayer")
    assert "Bolt does not roll Power: Faith" in warnings(sheet(reserve))


def test_a_reserve_that_is_divided_as_a_spell_needs_a_system_too():
    assert warnings(sheet(buy("multipower", bolt(), name="Tricks", spell=True))) == [
        "Tricks is a spell of no magic system"
    ]


def test_a_compound_spell_is_divided_rolled_and_held_to_the_ceiling_as_a_whole():
    whole = buy("compound-power", bolt(*WORDS), bolt(*WORDS), name="Storm")
    made = sheet(MAGIC, whole, rules=under(replace(WIZARDRY, ceiling=50), PRAYER))
    assert (row(made, whole).cost, row(made, whole).rolls.always) == (10, 7)
    assert warnings(made) == ["Storm is 10 over the ceiling of Wizardry"]
    partly = buy("compound-power", bolt(*WORDS), bolt(ROLL, mod("focus", option="oaf")), name="Storm")
    assert warnings(sheet(MAGIC, partly)) == ["Storm lacks Gestures"]


def test_renaming_a_system_and_its_skill_strands_nobody():
    systems = with_system((WIZARDRY, PRAYER), replace(WIZARDRY, name="The Art", subject="Weaving"))
    spell = bolt(*WORDS)
    for skill in (MAGIC, replace(MAGIC, subject="weaving")):
        made = sheet(skill, spell, rules=under(*systems))
        assert (row(made, spell).cost, row(made, spell).rolls.always, warnings(made)) == (5, 10, [])


def test_the_spells_of_a_removed_system_do_not_fall_to_another():
    spell = bolt(*WORDS, spell=True, magic_system="wizardry")
    made = sheet(MAGIC, spell, rules=under(PRAYER))
    assert (row(made, spell).cost, row(made, spell).rolls.always) == (15, 10)
    assert warnings(made) == ["Bolt is a spell of no magic system"]


def test_house_skills_and_modifiers_serve_until_they_are_retired():
    system = MagicSystem(key="tides", name="Tides", skill="sea", needs_roll=True, required=(Requirement(("tide",)),))
    skill, tide = HouseSkill(key="sea", name="Sea Lore"), HouseModifier(key="tide", name="Tide-Bound", value=-1)
    rules, spell = under(system, house_skills=(skill,), house_modifiers=(tide,)), bolt(spell=True)
    after = mended(spell, rules=rules)
    assert (row(after, spell).cost, row(after, spell).rolls.always, after.findings) == (12, 8, ())
    retired = replace(
        rules, house_skills=(replace(skill, retired=True),), house_modifiers=(replace(tide, retired=True),)
    )
    assert warnings(sheet(spell, rules=retired)) == []


def test_a_character_that_leaves_keeps_its_costs_and_loses_the_warnings():
    spell = bolt(ROLL)
    made = sheet(spell, rules=without_limits(under()))
    assert (row(made, spell).cost, made.findings) == (7, ())


@pytest.mark.parametrize("called", ["Magic", "Shaping", "Essence Shaping"])
def test_a_pasted_spell_finds_the_casters_system(called):
    text = f"Power: Essence Shaping 11-\nBolt: Blast 6d6; Requires A {called} Roll (-1/2)"
    skill, spell = (each.ability for each in read_write_ups(text, NAROSIA.rules))
    found = row(sheet(skill, spell, rules=NAROSIA.rules), spell)
    assert (found.priced.magic.name, found.rolls.always) == ("Shaping", 8)


def test_a_roll_on_a_skill_that_is_lacking_says_so():
    spell = bolt(ROLL)
    made = sheet(buy("power-skill", subject="Essence Shaping"), spell, rules=CAMPAIGN)
    assert (row(made, spell).no_roll, made.findings) == ("No roll without the Skill Magic", ())


def test_every_starter_spell_suits_its_system():
    library, rules = library_of(starter_library()), NAROSIA.rules
    for archetype, system in (("shaper", "Shaping"), ("holy-servitor", "Channeling")):
        build = choose(begin(Build(), rules), library[archetype], rules)
        spells = [each for each in library.values() if each.kind == "spell" and library[archetype].name in each.suits]
        own = [edits.copied(each.abilities[0]) for each in spells]
        made = make_sheet(replace(build, abilities=(*build.abilities, *own)), rules)
        assert ({each.priced.magic.name for each in made.rows() if each.spell}, warnings(made)) == ({system}, [])


def test_an_hdc_keeps_each_systems_divisor_and_comes_back_whole():
    spells = (bolt(*WORDS), bolt(spell=True, magic_system="prayer"), bolt(ROLL, magic_system=NO_SYSTEM))
    rules = under()
    data = hdc.write(
        CharacterFile(
            build=build_of(MAGIC, *spells, bolt(*WORDS, off=True, spell=True, magic_system="prayer")), rules=rules
        )
    )
    back = hdc.read(data).file
    powers = [each for each in back.build.abilities if each.section == "powers"]
    assert back.rules.magic_systems == rules.magic_systems
    assert [(each.magic_system, each.multiplier) for each in powers] == [
        ("", 1),
        ("prayer", 1),
        (NO_SYSTEM, 1),
        ("prayer", 1),
    ]
    assert not powers[-1].unpriced
    assert [each.cost for each in make_sheet(back.build, back.rules).part("powers").rows] == [5, 15, 20]
    # As HERO Designer sees it, which reads no notes.
    encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8"
    plain = hdc.read(data.decode(encoding).replace("Narosia", "Other").encode(encoding)).file
    assert [each.cost for each in make_sheet(plain.build, plain.rules).part("powers").rows] == [5, 15, 20]


def test_a_casters_stat_block_can_be_pasted_back():
    reserve = buy("multipower", bolt(), modifiers=WORDS)
    block = plain_block(sheet(MAGIC, bolt(*WORDS, levels=8), reserve))
    pasted = read_write_ups(block[block.index("Skills") :], under())
    assert [each.remarks for each in pasted] == [(), (), ()]
    assert [each.cost for each in sheet(*(each.ability for each in pasted)).part("powers").rows] == [7, 5, 1]


def test_a_system_can_require_or_forbid_one_option():
    staffs = replace(WIZARDRY, required=(Requirement(("focus/oaf",)),), forbidden=("reduced-endurance/0-end",))
    rules, tireless = under(staffs), mod("reduced-endurance", option="0-end")
    legal = bolt(ROLL, mod("focus", option="oaf"), mod("reduced-endurance", option="half-end"))
    assert warnings(sheet(MAGIC, legal, rules=rules)) == []
    spell = bolt(ROLL, mod("focus", option="iif"), tireless)
    assert warnings(sheet(MAGIC, spell, rules=rules)) == [
        "Bolt lacks Focus (OAF)",
        "Bolt has Reduced Endurance (0 END)",
    ]
    after = row(mended(MAGIC, spell, rules=rules), spell).priced.ability
    assert [(each.key, each.option) for each in after.modifiers[1:]] == [("focus", "oaf")]


def test_one_tap_brings_a_spell_within_the_ceiling_where_its_levels_can():
    rules, spell = under(replace(WIZARDRY, ceiling=40)), bolt(*WORDS, levels=12)
    piercing = buy("list", modifiers=(mod("armor-piercing", levels=1),), members=(spell,))
    assert row(mended(MAGIC, spell, rules=rules), spell).priced.ability.levels == 8
    assert row(mended(MAGIC, piercing, rules=rules), spell).priced.ability.levels == 6  # 7d6 is 44 Active Points
    too_low = sheet(MAGIC, spell, rules=under(replace(WIZARDRY, ceiling=4)))
    assert list(too_low.mends.values()) == [()]
