"""The sums of a chosen attack."""

from dataclasses import replace

import pytest

from rules.core.fields import RefusedError
from rules.effects.attacks import reach
from rules.effects.attacks.attack import Area
from rules.effects.attacks.choice import LevelSplit, push_gained
from rules.effects.attacks.damage import Damage, dice_text
from rules.effects.attacks.maneuvers import damage_to_attacker
from rules.play import Check
from tests.rules.attacking import BOW, SWORD, Hero, working
from tests.rules.choosing import add, mod
from tests.rules.making import buy, element, levels, measure, stat, weapon
from tests.rules.making import mod as plain_mod

SHIELD = buy("dcv", "equipment", mod("focus", "oaf"), name="Shield", levels=2)


def blast(dice, *details):
    return buy("blast", *details, levels=dice)


def test_offensive_strike_with_a_sword_and_two_levels():
    knight = Hero(stat("str", 8), SWORD, buy("offensive-strike"), element("blades"), levels(2, "Swords"))
    blow = knight.attack("Sword", "Offensive Strike", levels=LevelSplit(dc=1))
    assert (blow.name, blow.ocv, blow.dcv, blow.dc) == ("Sword with Offensive Strike", 1, 4, 10)
    assert blow.damage == Damage(dice=3, pips=1, kind="killing")
    assert working(blow) == {
        "OCV": "3 (OCV) - 2 (Offensive Strike) = 1",
        "DCV": "3 (DCV) + 1 (Offensive Strike) = 4",
        "Damage Classes": "4 (1d6+1) + 1 (STR 18, minimum 12) + 4 (Offensive Strike) + 1 (2 levels) = 10",
        "END": "3 (17 STR)",
    }
    assert measure(knight.sheet, "dc").value == 10


def test_the_sums_follow_str_and_ocv_as_they_are_now():
    drained = Hero(stat("str", 8), SWORD, strength=10, ocv=6).attack("Sword")
    assert (dice_text(drained.damage), drained.ocv) == ("1d6", 5)


def test_a_martial_maneuver_needs_the_weapons_element():
    bought = stat("str", 2), SWORD, buy("martial-strike")
    assert Hero(*bought, element("blades")).damage("Sword", "Martial Strike") == "2d6 Killing"
    with pytest.raises(RefusedError, match="needs a Weapon Element for Sword"):
        Hero(*bought, element("clubs")).attack("Sword", "Martial Strike")


def test_a_style_made_for_a_weapon_needs_an_element_for_bare_hands():
    bought = stat("str", 2), SWORD, weapon("Club", 1), buy("martial-strike")
    swords = replace(element().applies_to, weapon_groups=("swords",))
    fencer, brawler = Hero(*bought, element(applies_to=swords)), Hero(*bought, element("empty-hand", applies_to=swords))
    assert fencer.damage("Sword", "Martial Strike") == "2d6 Killing"
    assert brawler.damage("Strike", "Martial Strike") == "4d6 Normal"
    for hero, attack in ((fencer, "Strike"), (brawler, "Club")):
        with pytest.raises(RefusedError, match="needs a Weapon Element"):
            hero.attack(attack, "Martial Strike")


def test_a_weapon_adds_nothing_to_a_nerve_strike_or_a_disarm():
    monk = Hero(stat("str", 5), SWORD, buy("nerve-strike"), buy("martial-disarm"), element("blades"))
    assert (monk.damage("Sword", "Nerve Strike"), monk.damage("Sword", "Martial Disarm")) == ("2d6 NND", "25 STR")


def test_three_levels_give_one_ocv_and_one_dc():
    blow = Hero(stat("str", 2), SWORD, levels(3, "Swords")).attack("Sword", levels=LevelSplit(ocv=1, dc=1))
    assert (blow.ocv, blow.dc) == (4, 5)


@pytest.mark.parametrize("split", [LevelSplit(dcv=1), LevelSplit(dc=1)])
def test_two_point_levels_give_ocv_only(split):
    hero = Hero(stat("str", 2), SWORD, levels(2, "Sword", "with-any-single-attack"))
    assert hero.attack("Sword", levels=LevelSplit(ocv=2)).ocv == 5
    with pytest.raises(RefusedError, match="only to OCV"):
        hero.attack("Sword", levels=split)


def test_hand_to_hand_levels_give_no_dcv_against_ranged_attacks():
    hero = Hero(SWORD, levels(2, option="with-hth-combat"), levels(1, option="with-all-attacks"))
    guarded = hero.attack("Sword", levels=LevelSplit(dcv=3))
    assert (guarded.dcv, guarded.stance.dcv_from(3, ranged=True)) == (6, 4)
    assert hero.attack("Sword", levels=LevelSplit(ocv=2, dcv=1)).stance.dcv_from(3, ranged=True) == 4


def test_mental_levels_go_to_dmcv():
    hero = Hero(buy("mental-blast", levels=3), buy("mental-combat-skill-levels", levels=2))
    attack = hero.attack("Mental Blast", levels=LevelSplit(ocv=1, dcv=1))
    assert (attack.ocv, attack.dcv, attack.stance.dmcv) == (4, 3, 1)


def test_deadly_blow_adds_only_when_it_is_picked():
    hero = Hero(stat("str", 2), SWORD, talent := buy("deadly-blow", option_text="undead"))
    assert (hero.damage("Sword"), hero.damage("Sword", talents=(talent.id,))) == ("1d6+1 Killing", "2d6+1 Killing")


def test_range_brace_and_set():
    archer = Hero(BOW, ocv=6, dcv=5)
    shots = [archer.attack("Bow", metres=30, **picks) for picks in ({}, {"brace": True}, {"brace": True, "set": True})]
    assert [(each.ocv, each.dcv) for each in shots] == [(2, 5), (4, 3), (5, 3)]


@pytest.mark.parametrize(("metres", "ocv"), [(8, 0), (9, -2), (125, -8), (126, -10), (2000, -16)])
def test_range_costs_two_for_each_doubling(metres, ocv):
    assert reach.range_modifier(metres) == ocv


def test_penalty_skill_levels_offset_range_and_no_more():
    hero = Hero(BOW, offset := buy("penalty-skill-levels", option="one-ocv-penalty-all-attacks", levels=3))
    assert [hero.attack("Bow", metres=far, range_levels=(offset.id,)).ocv for far in (4, 16, 30)] == [3, 3, 2]


@pytest.mark.parametrize(
    ("power", "ocv"),
    [
        (blast(6, mod("no-range-modifier")), 3),
        (blast(6, mod("half-range-modifier")), 0),
        (blast(6, mod("line-of-sight")), 3),
        (buy("mental-blast"), 3),
        (buy("mental-blast", mod("subject-to-range-modifier")), -3),
        (buy("mental-blast", mod("normal-range")), -3),
    ],
)
def test_modifiers_of_range_at_60m(power, ocv):
    assert Hero(replace(power, name="Bolt")).attack("Bolt", metres=60).ocv == ocv


def test_a_thrown_dagger_takes_range_and_ranged_levels():
    dagger = weapon("Dagger", 1, modifiers=(plain_mod("ranged", option="range-based-on-str"),))
    hero = Hero(dagger, levels(1, option="with-ranged-combat"))
    assert hero.attack("Dagger", thrown=True, metres=10, levels=LevelSplit(ocv=1)).ocv == 2


def test_haymaker():
    blow = Hero(strength=15, dcv=5).attack("Strike", "Haymaker")
    assert (dice_text(blow.damage), blow.dcv, blow.maneuver.does("extra-segment")) == ("7d6", 0, True)


def test_move_by():
    blow = Hero(strength=20).attack("Strike", "Move By", velocity=20)
    assert (dice_text(blow.damage), blow.ocv, blow.dcv, damage_to_attacker(blow.maneuver, 15)) == ("4d6", 1, 1, 5)


def test_move_through():
    blow = Hero(strength=20, ocv=6).attack("Strike", "Move Through", velocity=30)
    assert (dice_text(blow.damage), blow.ocv) == ("9d6", 3)
    assert [damage_to_attacker(blow.maneuver, 30, target_moved=moved) for moved in (True, False)] == [15, 30]


def test_multiple_attack_halves_dcv_after_other_modifiers():
    blow = Hero(buy("martial-strike"), ocv=8, dcv=5).attack("Strike", "Martial Strike", attacks=3)
    assert (blow.ocv, blow.dcv, blow.attacks) == (4, 4, 3)


def test_a_dodge_costs_one_end_whatever_is_in_hand():
    dodge = Hero(stat("str", 8), SWORD, dcv=5).attack("Sword", "Dodge")
    assert (dodge.ocv, dodge.dcv, dodge.end, dodge.damage, dodge.maneuver.does("abort")) == (None, 8, 1, None, True)
    assert dodge.id != SWORD.id  # or it would take a Charge


def test_a_shield_helps_a_block_and_needs_a_free_hand():
    maul = weapon("Maul", 2, modifiers=(plain_mod("required-hands", option="two-handed"),))
    knight = Hero(stat("str", 2), SWORD, maul, SHIELD)
    assert [knight.attack("Sword").dcv, knight.attack("Sword", shield=False).dcv, knight.attack("Maul").dcv] == [
        5,
        3,
        3,
    ]
    assert (knight.attack("Sword", "Block").ocv, knight.attack("Maul", "Block").ocv) == (5, 3)
    assert Hero(maul, replace(SHIELD, carried=False)).attack("Maul").dcv == 3


def test_autofire_pays_for_every_shot():
    hero = Hero(blast(3, mod("autofire", "5-shots")))
    assert (hero.attack("Blast", shots=5).end, reach.autofire_hits(5, 5)) == (10, 3)
    assert hero.attack("Blast", shots=3, sprayed=4).ocv == 1


def test_an_area_is_aimed_at_the_spot_and_strays():
    ball = Hero(blast(6, mod("area-of-effect", "radius", levels=4)), ocv=5).attack("Blast", metres=20)
    check = Check("attack", ball.ocv, dcv=reach.spot_dcv(ball.metres)).roll(11)
    assert (check.dcv_hit, reach.metres_astray(-check.margin, 20)) == (1, 4)
    assert (reach.spot_dcv(2), reach.metres_astray(8, 20)) == (0, 10)


def test_an_explosion_loses_its_highest_dice():
    area = Hero(blast(8, mod("area-of-effect", "radius", add("explosion"), levels=16))).attack("Blast").area
    assert sum(reach.explosion_faces([6, 6, 5, 4, 3, 3, 2, 1], area, 6)) == 13


@pytest.mark.parametrize(
    ("adder", "area"),
    [
        ("selective", Area("radius", 4, targeting="selective")),
        ("nonselective", Area("radius", 4, targeting="nonselective")),
        ("accurate", Area("radius", 4, accurate=True)),
    ],
)
def test_kinds_of_area(adder, area):
    assert Hero(blast(6, mod("area-of-effect", "radius", add(adder), levels=4))).attack("Blast").area == area


def test_knockback_and_reduced_penetration():
    def made(*keys):
        return Hero(blast(6, *map(mod, keys))).attack("Blast")

    assert [made(*keys).knockback_times for keys in ([], ["double-knockback"], ["no-knockback"])] == [1, 2, 0]
    assert Hero(buy("drain", mod("does-knockback"))).attack("Drain").knockback_times == 1
    assert (made("reduced-penetration").reduced_penetration, made().reduced_penetration) == (True, False)


def test_a_linked_flash_goes_in_proportion_and_never_alone():
    flash = buy("flash", mod("linked", subject="Blast"), name="Glare", levels=4)
    hero = Hero(bolt := blast(8), flash)
    whole, half = (hero.attack("Blast", linked=(flash.id,), dice=dice) for dice in (None, 4))
    assert (whole.total_end, whole.linked[0].damage.dice, whole.linked[0].linked_to) == (6, 4, (bolt.id,))
    assert (half.total_end, half.linked[0].damage.dice) == (3, 2)
    with pytest.raises(RefusedError, match="only with its partner"):
        hero.attack("Glare")


def test_two_hand_to_hand_attacks_are_one_blow():
    fists, rage = (buy("hand-to-hand-attack", name=name, levels=2) for name in ("Fists", "Rage"))
    hero = Hero(fists, rage)
    blow = hero.attack("Fists", linked=(rage.id,))
    assert (dice_text(blow.damage), blow.end, blow.linked) == ("6d6", 2 + 1 + 1, ())
    assert measure(hero.sheet, "dc").value == blow.dc


def test_pushing():
    pushed = Hero(strength=15).attack(push=push_gained(10, margin=2))
    assert (pushed.strength, dice_text(pushed.damage), pushed.end) == (22, "4d6", 3 + 7)
    assert (push_gained(10, margin=-1), push_gained(10)) == (0, 10)
    bolt = Hero(blast(8)).attack("Blast", push=10)
    assert (dice_text(bolt.damage), bolt.end, bolt.power_end) == ("10d6", 14, 4)


@pytest.mark.parametrize(("dice", "end"), [(6, 3), (4, 2), (3, 1), (1, 1)])
def test_fewer_dice_cost_less_end(dice, end):
    bolt = Hero(blast(7)).attack("Blast", dice=dice)
    assert (bolt.damage.dice, bolt.dc, bolt.end) == (dice, dice, end)


def test_less_str():
    blow = Hero(strength=30).attack(strength=10)
    assert (dice_text(blow.damage), blow.end) == ("2d6", 2)


@pytest.mark.parametrize(("covers", "dice", "dc", "end"), [(40, "8d6", 12, 6), (20, "6½d6", 10, 5)])
def test_a_naked_advantage_agrees_with_the_cap(covers, dice, dc, end):
    hero = Hero(blast(8), naked := buy("naked-advantage", mod("penetrating"), subject="Blast", levels=covers))
    bolt = hero.attack("Blast", advantages=(naked.id,))
    assert (dice_text(bolt.damage), bolt.damage.penetrating, bolt.dc, bolt.end) == (dice, 1, dc, end)
    assert (measure(hero.sheet, "dc").value, hero.attack("Blast").damage.penetrating) == (dc, 0)


def test_an_advantage_on_str():
    strength = buy("str", mod("penetrating"), levels=10, covers_base=True)
    blow = Hero(strength).attack(advantages=(strength.id,))
    assert (blow.damage, blow.dc, blow.end) == (Damage(dice=4, penetrating=1), 6, 6)


def test_str_with_no_end_costs_none():
    assert Hero(buy("str", mod("reduced-endurance", "0-end"), levels=10, covers_base=True)).attack().end == 0
    assert Hero(buy("str", "powers", mod("reduced-endurance", "0-end"), levels=20)).attack().end == 2
