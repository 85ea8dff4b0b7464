from collections import Counter
from dataclasses import replace

import pytest

from rules.build import PLAIN_KINDS, Build, Profile, edits, walk
from rules.campaign import QuickStartStep
from rules.campaign.presets import NAROSIA
from rules.catalogue.validation import check_build
from rules.core.fields import RefusedError
from rules.effects.equipment import silver_in
from rules.library import Item, library_of, read_contents, starter_library
from rules.library.quick_start import answer, begin, cards, category_of, choose, give_up, questions, stages, surprise
from rules.sheet import make_sheet
from rules.sheet.wording import penalties_text, purse_text, roll_text
from tests.rules.making import STANDARD

RULES = NAROSIA.rules
LIBRARY = library_of(starter_library())
POINTS = {"race": 12, "culture": 8, "archetype": 25, "disposition": 15, "background": 10, "characteristic-set": 10}


def chosen(*ids, build=None, library=LIBRARY):
    build = build or begin(Build(), RULES)
    for item_id in ids:
        build = choose(build, library[item_id], RULES)
    return build


def stage(build, key, rules=RULES, library=LIBRARY):
    return next(each for each in stages(build, make_sheet(build, rules), library, rules) if each.key == key)


def pick(build, item_id):
    return next(each for each in build.profile.picks if each.item == item_id)


def held(build, key):
    return [each for each in walk(build.abilities) if each.key == key]


@pytest.mark.parametrize(
    ("kind", "several"),
    [("class", "Classes"), ("ancestry", "Ancestries"), ("species", "Species"), ("way", "Ways"), ("church", "Churches")],
)
def test_a_kind_of_template_that_the_gm_names_has_an_english_plural(kind, several):
    item = replace(LIBRARY["atlan"], kind=kind)
    rules = replace(RULES, quick_start_steps=(QuickStartStep((kind,), 30, picks=2),))
    assert category_of(item, STANDARD) == several
    assert stage(Build(), kind, rules, library_of([item])).name == several


def test_the_starter_library_is_stocked_and_unofficial():
    counts = Counter(category_of(item, STANDARD) for item in LIBRARY.values())
    least = {"Archetypes": 6, "Dispositions": 6, "Backgrounds": 8, "Characteristic Sets": 10, "Spells": 30}
    least |= {"Complications": 30, "Weapons": 25, "Armour and shields": 10, "Gear": 30}
    assert Counter(least) <= counts
    names = {item.name for item in LIBRARY.values()}
    assert {"Atlan", "Drothmal", "Elliya", "Loriya", "Tsverg", "Aetaltan", "Elori", "Icewalker", "Malderg"} <= names
    assert len(LIBRARY) == len(starter_library())
    assert all(item.unofficial and item.summary and set(item.suits) <= names for item in LIBRARY.values())
    assert not any(each.unpriced for item in LIBRARY.values() for each in walk(item.abilities))


@pytest.mark.parametrize(
    "item", [each for each in LIBRARY.values() if each.kind not in PLAIN_KINDS], ids=lambda i: i.id
)
def test_each_template_costs_exactly_its_share(item):
    sheet = make_sheet(chosen(item.id), RULES)
    assert (sheet.points.spent, item.points(RULES), sheet.findings) == (POINTS[item.kind], POINTS[item.kind], ())


def test_everyman_skills_a_language_and_silver_come_free_and_once():
    build = begin(begin(Build(), RULES), RULES)
    sheet = make_sheet(build, RULES)
    assert (len(sheet.part("skills").rows), sheet.points.spent, purse_text(sheet)) == (13, 0, "250 silver")
    build = chosen("elori", "sailor", build=build)
    assert [each.subject for each in held(build, "language") if each.native] == ["Elori"]
    assert [each.subject for each in held(build, "professional-skill")] == ["Sailor"]


def test_a_skill_from_two_templates_is_paid_for_once_and_returns_on_a_swap():
    build = chosen("loriya", "rogue")
    assert [each.training for each in held(build, "stealth")] == ["full"]
    assert make_sheet(build, RULES).points.spent == 12 + 25 - 3
    assert stage(build, "further").left == 33
    assert "Stealth" in stage(build, "archetype").notes[0]

    build = chosen("drothmal", build=build)
    assert [each.origin.name for each in held(build, "stealth")] == ["Rogue"]
    assert (make_sheet(build, RULES).points.spent, stage(build, "further").left) == (12 + 25, 30)
    assert [each.training for each in held(chosen("fighter", build=build), "stealth")] == ["everyman"]


def test_a_familiarity_is_trimmed_to_what_is_new():
    # The Soldier's Common Melee Weapons cover the Rogue's Blades.
    build = chosen("rogue", "soldier")
    categories = [adder.key for each in held(build, "weapon-familiarity") for adder in each.adders]
    assert sorted(categories) == ["common-melee-weapons", "crossbows", "thrown-knives-axes-and-darts"]
    [own] = held(give_up(build, pick(build, "soldier").id, RULES), "weapon-familiarity")
    assert len(own.adders) == 3


def test_a_swap_leaves_what_was_edited_by_hand():
    build = chosen("drothmal", "rogue")
    [locks] = held(build, "lockpicking")
    abilities = edits.raised(edits.swapped(build.abilities, locks.id, replace(locks, levels=1)), "str", 2)
    build = chosen("elliya", "fighter", build=replace(build, abilities=abilities))
    assert (held(build, "str")[0].levels, held(build, "lockpicking")[0].levels) == (2, 1)
    assert not held(build, "security-systems")
    assert stage(build, "further").left == 30 - 2 - 5

    build = chosen("rogue", build=build)
    assert [each.levels for each in held(build, "lockpicking")] == [1]
    check_build(build, STANDARD)


def test_answers_and_suggestions():
    build = chosen("atlan")
    atlan = pick(build, "atlan")
    choice, suggested = questions(build, atlan, LIBRARY, RULES)
    assert (choice.tally, sum(each.taken for each in choice.options)) == ("3 of 3 points", 1)
    assert stage(answer(build, atlan.id, [], LIBRARY, RULES), "race").lacks == ("Atlan: choose 3 points more.",)
    assert "3 points fewer" in stage(answer(build, atlan.id, ["str", "int"], LIBRARY, RULES), "race").lacks[0]

    build = answer(build, atlan.id, ["int", *(each.key for each in suggested.options)], LIBRARY, RULES)
    assert (held(build, "str")[0].levels, held(build, "int")[0].levels) == (0, 3)
    # A Favor for 1, and a Rivalry worth 5.
    assert (stage(build, "further").left, stage(build, "complications").left) == (29, 45)


def test_sets_add_up_and_warn_before_a_cap_is_broken():
    build = chosen("quick", "quick", "mighty", "mighty")
    assert (held(build, "spd")[0].levels, held(build, "str")[0].levels) == (2, 10)
    quick, mighty, tough = cards([LIBRARY[key] for key in ("quick", "mighty", "tough")], build, LIBRARY, RULES)
    assert quick.warnings == ("With another: SPD is 5, over the cap of 4",)
    assert (mighty.warnings, tough.warnings) == (("With another: STR is 25, over the cap of 23",), ())
    with pytest.raises(RefusedError, match="Give one up"):
        chosen("tough", "agile", build=build)


def test_cards_warn_of_a_missing_skill_familiarity_or_str():
    items = [LIBRARY[key] for key in ("ember-lance", "longsword", "plate-harness")]
    spell, sword, plate = cards(items, Build(), LIBRARY, RULES)
    assert spell.warnings == ("It needs the Skill Essence Shaping",)
    assert sword.warnings == ("STR 10 is under its minimum of 12: -1 OCV, -1 DC", "No Weapon Familiarity: -3 OCV")
    assert sword.in_hand == ("OCV -1, 1d6 Killing",)
    assert "450 silver" in plate.refusal


def test_the_purse_follows_perks_and_equipment():
    build = chosen("minor-noble", "mail-hauberk", "mail-hauberk")
    assert silver_in(build.profile.purse) == 250 + 100 + 75 - 300
    build = chosen("sailor", build=build)
    assert stage(build, "equipment").lacks == ("Give back 50 silver of equipment.",)
    build = give_up(build, pick(build, "mail-hauberk").id, RULES)
    assert silver_in(build.profile.purse) == 150 - 50
    assert silver_in(give_up(build, pick(build, "mail-hauberk").id, RULES).profile.purse) == 250


def test_gear_goes_back_for_the_coins_that_bought_it():
    build = chosen("chalk")
    assert str(build.profile.purse) == "249 silver, 9 copper, 5 bits"
    assert str(give_up(build, pick(build, "chalk").id, RULES).profile.purse) == "250 silver"


def test_a_dearer_race_from_the_gm_is_paid_for_by_further_abilities():
    orog = Item(id="orog", kind="race", name="Orog", abilities=read_contents("+10 STR\nNightvision", RULES)[0])
    library = {**LIBRARY, "orog": orog}
    build = chosen("orog", "malderg", library=library)
    assert stage(build, "further", library=library).left == 30 - 3
    sheet = make_sheet(surprise(1, build, library, RULES), RULES)
    assert (sheet.points.spent, sheet.findings) == (150, ())


def test_steps_and_money_are_the_campaigns():
    rules = replace(RULES, quick_start_steps=(QuickStartStep(("archetype",), 25),), starting_silver=275)
    build = begin(Build(), rules)
    found = stages(build, make_sheet(build, rules), LIBRARY, rules)
    assert [each.key for each in found] == ["archetype", "further", "complications", "equipment", "about"]
    assert (found[1].left, found[3].tally) == (125, "275 silver left")


ARCHETYPES = [item.id for item in LIBRARY.values() if item.kind == "archetype"]


@pytest.mark.parametrize("seed", range(3 * len(ARCHETYPES)))
def test_a_surprise_is_legal_and_ready_to_play(seed):
    archetype = ARCHETYPES[seed % len(ARCHETYPES)]
    build = surprise(seed, chosen(archetype), LIBRARY, RULES)
    check_build(build, STANDARD)
    sheet = make_sheet(build, RULES)
    assert (sheet.points.spent, sheet.points.complications, sheet.findings) == (150, 50, ())
    assert not [lack for each in stages(build, sheet, LIBRARY, RULES) for lack in each.lacks]
    assert [each.name for each in sheet.traits] == [
        "Race",
        "Culture",
        "Archetype",
        "Disposition",
        "Background",
        "Patron",
    ]
    weapons = [attack for attack in sheet.attacks if attack.source == "weapon"]
    assert weapons
    assert not any(attack.handicapped for attack in weapons)
    assert len(sheet.combat.phases) >= 3
    assert sheet.combat.protection.pd.resistant
    assert not penalties_text(sheet.load)
    spells = [row for row in sheet.rows() if row.spell]
    assert all(roll_text(row) for row in spells)
    assert len(spells) >= 3 or archetype not in ("shaper", "holy-servitor")


def test_a_surprise_keeps_what_was_chosen_and_repeats_for_a_seed():
    start = chosen("tsverg", "club", build=Build(profile=Profile(name="Ilsa")))
    build = surprise("a", start, LIBRARY, RULES)
    assert (build.profile.name, build.profile.height_cm, bool(pick(build, "club"))) == ("Ilsa", 135, True)
    assert build == surprise("a", start, LIBRARY, RULES) != surprise("b", start, LIBRARY, RULES)


def test_an_empty_library_leaves_the_points_unspent():
    build = surprise(1, Build(), {}, RULES)
    assert stage(build, "further", library={}).left == 150
