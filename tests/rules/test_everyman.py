from dataclasses import replace

import pytest

from rules.build import Build, walk
from rules.campaign.presets import EVERYMAN_SKILLS, NAROSIA
from rules.library import Item, library_of, read_contents
from rules.library.files import starter_library
from rules.library.quick_start import begin, card, choose, lacks_everyman, questions, surprise, with_everyman
from rules.library.updating import updates
from rules.sheet import make_sheet
from tests.rules.making import build_of, buy

LIBRARY = library_of(starter_library())
ON_FOOT = replace(NAROSIA.rules, everyman_skills=tuple(set(EVERYMAN_SKILLS) - {"transport-familiarity"}))


def keys(build):
    return [each.key for each in walk(build.abilities) if each.section == "skills"]


def test_a_culture_leaves_out_the_free_skill_that_the_gm_has_removed():
    build = choose(begin(Build(), ON_FOOT), LIBRARY["aetaltan"], ON_FOOT)
    assert "transport-familiarity" not in keys(build)
    assert "Carts" in str(card(LIBRARY["aetaltan"], NAROSIA.rules).gives)
    assert "Carts" not in str(card(LIBRARY["aetaltan"], ON_FOOT).gives)
    assert (make_sheet(build, ON_FOOT).findings, list(updates(build, LIBRARY, ON_FOOT))) == ((), [])


def test_a_templates_card_spells_out_its_skills():
    (gives,) = card(LIBRARY["aetaltan"], NAROSIA.rules).gives
    assert gives.split("; ")[:3] == [
        "Language (Common)",
        "Area Knowledge (Home city)",
        "Transport Familiarity (Carts & Carriages)",
    ]


def test_its_choices_are_spelt_out_too_before_and_after_it_is_taken():
    abilities, _ = read_contents("Choose 2 points\nKS: Monsters 11-\nWF: Sling", NAROSIA.rules)
    item = Item(id="hunter", kind="background", name="Hunter", abilities=abilities)
    names = ["Knowledge Skill (Monsters)", "Weapon Familiarity (Sling)"]
    assert card(item, NAROSIA.rules).choices == (f"Choose 2 points: {'; '.join(names)}",)
    build = choose(Build(), item, NAROSIA.rules)
    (question,) = questions(build, build.profile.picks[-1], library_of([item]), NAROSIA.rules)
    assert [each.title for each in question.options] == names


def test_a_banned_skill_is_not_given_free():
    assert "stealth" not in keys(with_everyman(Build(), replace(NAROSIA.rules, banned=("stealth",))))


def test_an_older_character_gets_only_what_it_lacks():
    older = build_of(buy("stealth"), buy("acting", training="everyman"), buy("language", subject="Elori", native=True))
    build = with_everyman(older, NAROSIA.rules)
    assert sorted(keys(build)) == sorted([*EVERYMAN_SKILLS, "language"])
    assert (lacks_everyman(older, NAROSIA.rules), lacks_everyman(build, NAROSIA.rules)) == (True, False)
    assert with_everyman(build, NAROSIA.rules) == build


def test_a_paid_language_does_not_give_way_to_a_native_one_that_is_left_out():
    abilities, _ = read_contents("Language: Elori (fluent conversation)", NAROSIA.rules)
    build = build_of(buy("language", subject="Marsh Cant", native=True))
    for item in (Item(id="envoy", kind="background", name="Envoy", abilities=abilities), LIBRARY["elori"]):
        build = choose(build, item, NAROSIA.rules)
    languages = {each.subject: each.native for each in build.abilities if each.key == "language"}
    assert languages == {"Marsh Cant": True, "Elori": False, "Common": False}


def test_a_skill_that_the_gm_adds_later_can_be_had():
    build = with_everyman(Build(), ON_FOOT)
    assert lacks_everyman(build, NAROSIA.rules)
    assert sorted(keys(with_everyman(build, NAROSIA.rules))) == sorted([*EVERYMAN_SKILLS, "language"])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("in_campaign", [True, False])  # a player's character, and an NPC
def test_surprise_me_keeps_to_the_house_rules(seed, in_campaign):
    shaping, channeling = ON_FOOT.magic_systems
    rules = replace(
        ON_FOOT,
        banned=("flight", "riding", "hunted"),
        ask_first=("combat-luck", "trading"),
        magic_systems=(replace(shaping, divisor=3, ceiling=25), replace(channeling, divisor=2)),
    )
    archetype = LIBRARY[("shaper", "holy-servitor", "rogue")[seed]]
    begun = choose(begin(Build(), rules), archetype, rules)
    made = make_sheet(surprise(seed, begun, LIBRARY, replace(rules, in_campaign=in_campaign)), rules)
    assert (made.findings, made.points.left < 5) == ((), True)
