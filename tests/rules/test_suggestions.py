"""Ways to spend experience."""

from dataclasses import replace

from rules.build import Scope
from rules.campaign.campaign_rules import Cap
from rules.review.suggestions import suggestions
from rules.sheet import make_sheet
from tests.rules.making import CAMPAIGN, build_of, buy, knows, mod, weapon


def suggested(*abilities, left, **rules):
    build = build_of(*abilities, experience=left)
    spent = make_sheet(build, CAMPAIGN).points.spent
    rules = replace(CAMPAIGN, total_points=spent, **rules)
    return {each.improvement.label: each for each in suggestions(build, rules, make_sheet(build, rules))}


def caster():
    roll = mod("requires-a-roll", option="skill-roll", applies_to=Scope(subjects=("Wizardry",)))
    return buy("power-skill", subject="Wizardry"), buy("blast", name="Bolt", levels=6, spell=True, modifiers=(roll,))


def test_a_caster_is_offered_a_better_roll_and_a_larger_spell_with_what_each_changes():
    found = suggested(*caster(), left=5)
    roll = next(iter(found.values()))
    assert (roll.cost, roll.changes[-1]) == (2, "Bolt, roll 8- → 9-")
    # 30 and 35 Active Points at -½ cost 20 and 23.
    assert (found["+1d6 to Bolt"].cost, found["+1d6 to Bolt"].changes[0]) == (3, "Bolt 6d6 Normal → 7d6 Normal")


def test_a_fighter_is_offered_the_strength_that_adds_a_damage_class():
    found = suggested(weapon("Sword", 1, minimum=8), knows(), left=5)
    assert found["+3 STR"].changes == ("STR 10 → 13", "Sword 1d6 Killing → 1d6+1 Killing")


def test_nothing_costs_more_than_is_left():
    assert {each.cost for each in suggested(*caster(), left=1).values()} == {1}


def test_nothing_breaks_a_cap():
    assert "+1 OCV" in suggested(*caster(), left=5)
    assert "+1 OCV" not in suggested(*caster(), left=5, cap_ocv=Cap(3))


def test_a_spell_that_cannot_be_cast_is_not_made_larger():
    assert "+1d6 to Bolt" not in suggested(caster()[1], left=5)


def test_a_gift_is_left_as_the_gm_gave_it():
    assert "+1d6 to Bolt" not in suggested(buy("blast", name="Bolt", levels=2, granted=True), left=9)


def test_a_casting_skill_is_found_whatever_its_case_and_spacing():
    roll = mod("requires-a-roll", option="skill-roll", applies_to=Scope(subjects=("High Wizardry",)))
    skill, spell = buy("power-skill", subject="high  wizardry "), buy("blast", name="Bolt", levels=6, spell=True)
    first = next(iter(suggested(skill, replace(spell, modifiers=(roll,)), left=5).values()))
    assert (first.cost, first.changes[-1]) == (2, "Bolt, roll 8- → 9-")
