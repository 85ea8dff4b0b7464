"""What may be picked, what is picked at first, and what the sheet prints."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.fields import RefusedError
from rules.effects.attacks.choice import AttackChoice, LevelSplit
from rules.effects.attacks.chosen import chosen_attack, default_choice, fitted_choice
from rules.effects.attacks.maneuvers import standard_moves
from rules.effects.attacks.options import attacks_for, maneuvers_for, options_for
from rules.formats import hdc
from rules.formats.file import CharacterFile
from rules.sheet.attack_text import attack_table
from tests.rules.attacking import BOW, SWORD, Hero
from tests.rules.choosing import mod
from tests.rules.making import build_of, buy, element, levels, measure, stat

ALL_ROUND = Hero(
    stat("str", 10),
    SWORD,
    BOW,
    buy("blast", mod("autofire", "3-shots"), levels=6),
    buy("blast", mod("beam"), mod("reduced-endurance", "0-end"), name="Ray", levels=6),
    buy("flash", mod("linked", subject="Ray"), levels=2),
    buy("mind-control", levels=6),
    buy("naked-advantage", mod("ranged"), subject="STR"),
    *map(buy, ("offensive-strike", "martial-dodge", "counterstrike", "basic-shot", "ranged-disarm", "deadly-blow")),
    element("blades"),
    levels(3, option="with-all-attacks"),
    levels(1, "Sword", "with-any-single-attack"),
)


def maneuvers(hero, attack):
    return list(maneuvers_for(hero.arsenal, hero.attacker, hero.choice(attack)).values())


def test_the_maneuvers_of_each_kind_of_attack():
    assert maneuvers(ALL_ROUND, "Sword") == [
        *("Strike", "Offensive Strike", "Martial Dodge"),
        *("Block", "Disarm", "Dodge", "Haymaker", "Move By", "Move Through", "Trip"),
    ]
    assert maneuvers(ALL_ROUND, "Bow") == [
        "Strike",
        "Martial Dodge",
        "Basic Shot",
        "Ranged Disarm",
        "Dodge",
        "Haymaker",
    ]
    assert maneuvers(ALL_ROUND, "Mind Control") == ["Strike", "Haymaker"]
    assert "Grab" in maneuvers(ALL_ROUND, "Strike")


def test_counterstrike_is_offered_after_a_block():
    assert "Counterstrike" in maneuvers(Hero(buy("counterstrike"), after=frozenset(["block"])), "Strike")


@pytest.mark.parametrize(
    ("names", "picks", "cause"),
    [
        (["Sword"], {"levels": LevelSplit(ocv=3, dc=1)}, "That takes 5 levels, and Sword has 4"),
        (["Sword"], {"levels": LevelSplit(ocv=5, dcv=-1)}, "fewer than none"),
        (["Sword", "Dodge"], {"levels": LevelSplit(ocv=1)}, "no Attack Roll"),
        (["Sword", "Block"], {"levels": LevelSplit(dc=1)}, "add no damage"),
        (["Sword"], {"metres": 10}, "The range is no choice with Sword"),
        (["Sword"], {"set": True}, "Set is no help"),
        (["Sword"], {"velocity": 10}, "The velocity is no choice"),
        (["Sword"], {"talents": ("x",)}, "That Talent does not go with Sword"),
        (["Sword", "Haymaker"], {"attacks": 2}, "The number of attacks is no choice"),
        (["Sword", "Grab"], {}, "Grab cannot be made with Sword"),
        (["Sword", "Counterstrike"], {}, "must follow a Block"),
        (["Strike", "Basic Shot"], {}, "cannot be made with bare hands"),
        (["Blast"], {"shots": 4}, "from 1 to 3"),
        (["Blast"], {"dice": 7}, "from 1 to 5"),
        (["Blast"], {"dice": 3, "push": 5}, "Pushing is no choice"),
        (["Ray"], {"dice": 3}, "no choice with Ray"),
        (["Ray"], {"push": 5}, "Pushing is no choice"),
    ],
)
def test_a_refusal_names_its_cause(names, picks, cause):
    with pytest.raises(RefusedError, match=cause):
        ALL_ROUND.attack(*names, **picks)


def test_all_that_is_offered_can_be_picked_at_its_most():
    arsenal, attacker, tried = ALL_ROUND.arsenal, ALL_ROUND.attacker, 0
    for attack in attacks_for(arsenal, attacker):
        choice = AttackChoice(attack=attack.id)
        for key in maneuvers_for(arsenal, attacker, choice):
            options = options_for(arsenal, attacker, replace(choice, maneuver=key))
            most = {name: getattr(options, name) for name in ("metres", "set", "brace", "velocity", "attacks", "shots")}
            most |= {name: tuple(getattr(options, name)) for name in ("talents", "advantages", "linked")}
            split = LevelSplit(dc=options.most_levels.dc)
            made = chosen_attack(
                arsenal, attacker, replace(choice, maneuver=key, levels=split, push=options.push, **most)
            )
            tried += bool(made.working)
    assert tried > 40


_IDS = [*(move.attack.id for move in ALL_ROUND.arsenal.moves), *ALL_ROUND.arsenal.advantages, "gone"]
_SMALL, _SOME = st.integers(-1, 12), st.lists(st.sampled_from(_IDS), max_size=4).map(tuple)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.builds(
        AttackChoice,
        attack=st.sampled_from(_IDS),
        maneuver=st.sampled_from([*_IDS, *standard_moves(), "strike"]),
        levels=st.builds(LevelSplit, ocv=_SMALL, dcv=_SMALL, dc=_SMALL),
        **dict.fromkeys(("talents", "advantages", "linked"), _SOME),
        **dict.fromkeys(("metres", "velocity", "attacks", "shots", "sprayed", "push"), _SMALL),
        **dict.fromkeys(("strength", "dice"), st.none() | _SMALL),
        **dict.fromkeys(("set", "brace", "carried"), st.booleans()),
        aim=st.sampled_from(["", "Head", "Low Shot", "Tail"]),
        off_hand=st.sampled_from(["", *_IDS]),
    )
)
def test_any_choice_can_be_fitted_to_one_that_is_allowed(choice):
    fitted = fitted_choice(ALL_ROUND.arsenal, ALL_ROUND.attacker, choice)
    assert chosen_attack(ALL_ROUND.arsenal, ALL_ROUND.attacker, fitted).end >= 0
    assert fitted_choice(ALL_ROUND.arsenal, ALL_ROUND.attacker, fitted) == fitted


def test_fitting_keeps_what_still_applies():
    choice = ALL_ROUND.choice("Bow", "Offensive Strike", levels=LevelSplit(ocv=2, dc=1), metres=20)
    fitted = fitted_choice(ALL_ROUND.arsenal, ALL_ROUND.attacker, choice)
    assert fitted == ALL_ROUND.choice("Bow", levels=LevelSplit(ocv=1, dc=1), metres=20)


@pytest.mark.parametrize(
    ("abilities", "name", "ocv"),
    [
        ([BOW, SWORD, levels(2, "Swords")], "Sword", 5),
        ([BOW, replace(SWORD, carried=False)], "Bow", 3),
        ([buy("martial-dodge"), buy("martial-strike")], "Martial Strike", 3),
        ([buy("martial-dodge")], "Strike", 3),
    ],
)
def test_the_default_is_the_best_weapon_in_hand_even_if_a_punch_has_more_dice(abilities, name, ocv):
    hero = Hero(stat("str", 20), *abilities)
    made = chosen_attack(hero.arsenal, hero.attacker, default_choice(hero.arsenal, hero.attacker))
    assert (made.name, made.ocv) == (name, ocv)


def test_each_cap_is_what_the_best_choice_reaches():
    talent = buy("deadly-blow")
    styles = map(buy, ("offensive-strike", "fast-strike", "martial-dodge", "extra-hth-damage-classes"))
    hero = Hero(stat("str", 8), SWORD, talent, *styles, element("blades"), levels(3, "Swords"))
    reached = (
        hero.attack("Sword", "Offensive Strike", levels=LevelSplit(dc=1), talents=(talent.id,)).dc,
        hero.attack("Sword", "Fast Strike", levels=LevelSplit(ocv=3)).ocv,
        hero.attack("Sword", "Martial Dodge", levels=LevelSplit(dcv=3)).dcv,
    )
    assert reached == tuple(measure(hero.sheet, key).value for key in ("dc", "ocv", "dcv")) == (14, 8, 11)


def test_the_sheet_lists_each_weapon_with_the_maneuvers_that_it_may_use():
    styles = buy("offensive-strike"), buy("martial-dodge")
    sheet = Hero(stat("str", 8), SWORD, BOW, *styles, element("blades"), levels(2, "Swords")).sheet
    lines = [(line.name, line.attack.ocv, line.text.damage, line.with_levels) for line in attack_table(sheet)]
    assert lines == [
        ("Strike", 3, "3½d6 Normal", ""),
        ("Sword", 3, "1½d6 Killing", "With 2 levels: OCV 5, DCV 5 or 2d6"),
        ("with Offensive Strike", 1, "3d6 Killing", "With 2 levels: OCV 3, DCV 6 or 3d6+1"),
        ("Bow", 3, "1d6 Killing", ""),
        ("Offensive Strike", 1, "7½d6 Normal", ""),
        ("Martial Dodge", None, "", ""),
    ]


def test_the_sheet_says_why_a_sword_has_no_maneuvers():
    notes = {line.name: line.text.notes for line in attack_table(Hero(stat("str", 2), SWORD, buy("fast-strike")).sheet)}
    assert notes == {"Strike": (), "Sword": ("No Weapon Element for martial maneuvers",), "Fast Strike": ()}


def test_a_styles_free_weapon_survives_a_hero_designer_file():
    swords = replace(element().applies_to, weapon_groups=("swords",))
    build = hdc.read(hdc.write(CharacterFile(build=build_of(element(applies_to=swords))))).file.build
    assert [each.applies_to for each in build.abilities if each.key == "weapon-element"] == [swords]
