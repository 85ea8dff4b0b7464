"""A campaign's own Skills, modifiers and Talents do what the GM said, and outlast any change."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules.build import Ability, Adder, Build, Scope
from rules.campaign import CampaignRules
from rules.campaign.house_changes import with_house_entry, with_retired
from rules.campaign.house_entries import MAX_HOUSE_ENTRIES, HouseModifier, HouseOption, HouseSkill, HouseTalent
from rules.campaign.magic import MagicSystem, Requirement
from rules.campaign.talent_effects import TalentEffect
from rules.catalogue.fresh import new_ability
from rules.catalogue.parts import parts_offered
from rules.catalogue.search import matches
from rules.checks.magic.spells import as_spell
from rules.core.fields import RefusedError
from rules.costs.pricing import price_alone
from rules.formats.stat_block import plain_block
from rules.formats.write_up import read_write_ups
from rules.library.allowed import is_restricted
from rules.sheet import make_sheet
from tests.rules.house import SEA, SEA_LORE, TIDE_BOUND
from tests.rules.making import CAMPAIGN, STANDARD, buy, mod, stat, weapon

NEW, FULL = (
    HouseOption(key="new", name="New moon only", value=Fraction(-2)),
    HouseOption(key="night", name="At night", value=Fraction(-1)),
)
MOONLIT = HouseModifier(key="moonlit", name="Moonlit", value=Fraction(-1, 4), options=(NEW, FULL))


def sheet(rules, *abilities):
    return make_sheet(Build(abilities=abilities), rules)


def row_of(rules, ability, *others):
    return next(row for row in sheet(rules, ability, *others).rows() if row.id == ability.id)


def lore(**choices):
    return replace(new_ability("sea-lore", SEA.ruleset), **choices)


def pasted(text, rules, **values):
    [read] = read_write_ups(text, rules, {"int": 10} | values)
    assert (read.ability.unpriced, read.remarks) == ("", ())
    return read.ability


@pytest.mark.parametrize("text", ["Sea Lore (INT)", "sea lore (int) 13-", "4 Sea Lore 13-", "Sea Lore (INT-based)"])
def test_a_pasted_skill_rolls_on_its_characteristic(text):
    row = row_of(SEA, pasted(text, SEA, int=18), stat("int", 8))
    assert (row.key, row.roll, row.cost) == ("sea-lore", 13, 4)


@pytest.mark.parametrize(
    ("training", "roll", "cost"), [("familiarity", 8, 1), ("everyman", 8, 0), ("proficiency", 10, 2)]
)
def test_a_skill_can_be_barely_known(training, roll, cost):
    row = row_of(SEA, lore(training=training))
    assert (row.roll, row.cost) == (roll, cost)


def test_a_skill_follows_the_gm_to_another_characteristic_or_a_fixed_roll():
    taken, values = lore(characteristic="int", levels=1), (stat("int", 8), stat("dex", 0))
    for change, text in (
        ({"characteristic": "dex"}, "Sea Lore 12-"),
        ({"characteristic": "", "roll": 9}, "Sea Lore 10-"),
    ):
        assert row_of(with_house_entry(SEA, replace(SEA_LORE, **change)), taken, *values).text == text


def test_an_enhancer_and_skill_levels_cover_a_skill():
    rules = with_house_entry(SEA, replace(SEA_LORE, group="knowledge"))
    levels = buy("skill-levels", levels=2, applies_to=Scope(classes=("intellect",)))
    made = sheet(rules, buy("scholar", lore()), levels)
    assert (made.points.spent, made.findings) == (3 + 3 + 4, ())
    assert next(each.value for each in made.measures if each.key == "skill-roll") == 13


def test_an_option_is_written_and_pasted_and_keeps_its_value_once_removed():
    rules = with_house_entry(SEA, MOONLIT)
    blast = buy("blast", levels=6, modifiers=(mod("moonlit", option="new"),))
    text = row_of(rules, blast).text
    assert text == "Blast 6d6 (30 Active Points); Moonlit (New moon only; -2)"
    assert pasted(text, rules).modifiers == blast.modifiers
    for options in ((FULL,), ()):
        later = with_house_entry(rules, replace(MOONLIT, options=options))
        assert (row_of(later, blast).cost, row_of(later, blast).text) == (10, text)
        assert "new" not in [each.key for each in later.ruleset.modifiers["moonlit"].options]


@pytest.mark.parametrize(("raises_dc", "classes"), [(True, 12), (False, 8)])
def test_an_advantage_counts_toward_damage_classes_if_the_gm_says_so(raises_dc, classes):
    rules = with_house_entry(SEA, HouseModifier(key="cruel", name="Cruel", value=Fraction(1, 2), raises_dc=raises_dc))
    made = sheet(rules, buy("blast", levels=8, modifiers=(mod("cruel"),)))
    assert (made.points.spent, next(each.value for each in made.measures if each.key == "dc")) == (60, classes)


def gifted(kind, *abilities, applies_to=None, **effect):
    """With two levels of a Talent that gives 2 a level."""
    talent = HouseTalent(
        key="gift", name="Sea Gift", per_level=Fraction(3), effect=TalentEffect(kind=kind, amount=2, **effect)
    )
    taken = Ability(id="gift", section="talents", key="gift", levels=2, applies_to=applies_to or Scope())
    return sheet(with_house_entry(CAMPAIGN, talent), taken, *abilities)


SWORD = weapon("Sword", 1, 10)


@pytest.mark.parametrize(
    ("kind", "effect", "measure", "value"),
    [
        ("dc", {"attacks": "weapons"}, "dc", 3 + 4),
        ("dc", {"attacks": "ranged"}, "dc", 3),
        ("dc", {"applies_to": Scope(abilities=(SWORD.id,))}, "dc", 3 + 4),
        ("ocv", {"attacks": "hth"}, "ocv", 3 + 4),
        ("ocv", {"attacks": "hth"}, "dcv", 3),
        ("levels", {"attacks": "hth"}, "dcv", 3 + 4),
        ("characteristic", {"characteristic": "con"}, "con", 10 + 4),
        ("defense", {"defense": "resistant-pd"}, "resistant-pd", 4),
        ("defense", {"defense": "pd-ed"}, "resistant-pd", 0),
        ("defense", {"defense": "pd-ed"}, "ed", 2 + 4),
        ("skills", {"skills": ("climbing",)}, "skill-roll", 11 + 4),
    ],
)
def test_a_talents_effect_is_held_against_the_caps(kind, effect, measure, value):
    made = gifted(kind, SWORD, buy("climbing"), **effect)
    assert (made.points.spent, next(each.value for each in made.measures if each.key == measure)) == (6 + 3, value)


def test_a_bonus_is_in_the_roll_of_just_its_skills_and_not_in_their_write_ups():
    skills = buy("climbing"), buy("stealth")
    for choice in ({"skills": ("climbing",)}, {"applies_to": Scope(abilities=(skills[0].id,))}):
        rows = gifted("skills", *skills, **choice).part("skills").rows
        assert [(row.roll, row.text) for row in rows] == [(15, "Climbing 11-"), (11, "Stealth 11-")]
    assert [row.roll for row in gifted("skills", *skills).part("skills").rows] == [11, 11]


def test_a_talent_sharpens_perception_or_initiative():
    assert gifted("perception").combat.perception.amount.always == 11 + 4
    assert gifted("initiative").combat.initiative == 10 + 4


def test_a_talent_is_pasted_with_its_levels_and_warns_past_the_most():
    rules = with_house_entry(CAMPAIGN, HouseTalent(key="legs", name="Sea Legs", per_level=Fraction(2), most_levels=2))
    assert [pasted(text, rules).levels for text in ("Sea Legs", "Sea Legs (x2)", "6 Sea Legs")] == [1, 2, 3]
    assert row_of(rules, pasted("Sea Legs (x2)", rules)).text == "Sea Legs (x2)"
    assert [each.by for each in sheet(rules, pasted("Sea Legs (x3)", rules)).findings] == [1]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("stealth", "standard Stealth"),
        ("KS", "standard Knowledge Skill"),
        ("Gesture", "standard Gestures"),
        ("tide bound", "house rule called Tide-Bound"),
        ("SEA-LORE", "Bring it back"),
        ("Lore: Sea", "cannot hold “:”"),
        ("13-", "needs a letter"),
    ],
)
def test_a_name_that_a_paste_would_mistake_is_refused(name, cause):
    with pytest.raises(RefusedError, match=cause):
        with_house_entry(with_retired(SEA, "sea-lore", retired=True), HouseSkill(key="new", name=name))


def test_a_key_is_not_taken_over_and_there_is_a_limit():
    for key in ("stealth", TIDE_BOUND.key):
        with pytest.raises(RefusedError, match="Another entry"):
            with_house_entry(SEA, HouseSkill(key=key, name="Knots"))
    full = CampaignRules(
        house_skills=tuple(HouseSkill(key=f"k{n}", name=f"Lore {n}") for n in range(MAX_HOUSE_ENTRIES))
    )
    with pytest.raises(RefusedError, match="at most 300"):
        with_house_entry(full, SEA_LORE)


def test_a_removed_entry_is_kept_by_its_holders_and_offered_to_nobody():
    rules = with_retired(SEA, "sea-lore", retired=True)
    made = sheet(rules, lore())
    assert (made.points.spent, made.findings) == (4, ())
    assert [each.what for each in made.review] == ["Sea Lore is a house rule that has been removed"]
    assert "sea-lore" not in [entry.key for _, entry, _ in matches("sea lore", rules.ruleset.abilities.values())]
    assert (is_restricted(lore(), rules), is_restricted(lore(), SEA)) == (True, False)
    assert with_retired(rules, "sea-lore", retired=False) == SEA


@pytest.mark.parametrize(
    ("key", "allowed", "refused"),
    [
        ("healing/resurrection", buy("healing"), buy("healing", adders=(Adder(key="resurrection"),))),
        (
            "reduced-endurance/0-end",
            buy("blast", modifiers=(mod("reduced-endurance", option="half-end"),)),
            buy("blast", modifiers=(mod("reduced-endurance", option="0-end"),)),
        ),
        ("tide-bound", buy("blast"), buy("blast", modifiers=(mod("tide-bound"),))),
    ],
)
def test_a_part_or_a_house_entry_can_be_banned(key, allowed, refused):
    rules = replace(SEA, in_campaign=True, banned=(key,))
    assert [each.key for each in sheet(rules, allowed, refused).findings] == [f"banned:{key}:{refused.id}"]
    assert (is_restricted(allowed, rules), is_restricted(refused, rules)) == (False, True)
    assert price_alone(refused, rules).cost == price_alone(refused, SEA).cost


def test_every_part_has_an_address_that_can_be_stored():
    entries = (*STANDARD.abilities.values(), *STANDARD.modifiers.values())
    assert [address for entry in entries for address, _ in parts_offered(entry) if len(address) > 100] == []


def test_a_wizard_made_of_house_entries_is_legal_and_its_text_is_pasted_back():
    effect = TalentEffect(kind="skills", amount=2, skills=("sea-lore",))
    system = MagicSystem(
        key="tides",
        name="Tides",
        skill="sea-lore",
        needs_roll=True,
        talent="salt",
        required=(Requirement(("tide-bound",)),),
    )
    rules = replace(SEA, in_campaign=True, magic_systems=(system,))
    rules = with_house_entry(rules, HouseTalent(key="salt", name="Old Salt", per_level=Fraction(3), effect=effect))
    flight = buy("flight", levels=10)
    spell = as_spell(flight, price_alone(flight, rules), system, rules)
    made = sheet(rules, lore(), new_ability("salt", rules.ruleset), spell)
    assert (made.findings, made.points.spent) == ((), 4 + 3 + 10)  # 10 × 2 ÷ (1 + ½ + ½)
    assert made.part("powers").rows[0].rolls.always == 11 + 2 - 2
    again = [each.ability for each in read_write_ups(plain_block(made), rules, {"int": 10})]
    assert ([each.key for each in again][-3:], sheet(rules, *again).points.spent) == (
        ["sea-lore", "salt", "flight"],
        17,
    )
