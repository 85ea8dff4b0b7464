from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from rules import play
from rules.core.fields import RefusedError
from rules.core.time_chart import DAY, MINUTE, MONTH, TURN
from rules.effects.attacks.damage import Damage
from rules.effects.combat.defenses import Reduction
from rules.play import Condition, Dice, Harm, thrown
from tests.rules.making import armour, buy, mod, stat
from tests.rules.playing import NO_DICE, falling, fighter, rest

PUNCH, SLASH = thrown([6, 5, 4, 4, 2, 1]), thrown([3, 4, 5])
NORMAL, KILLING = Damage(), Damage(kind="killing")
HEAD, ARMS, CHEST, STOMACH = 4, 7, 10, 12
PD_10 = stat("pd", 8)


def test_normal_and_killing_damage_as_rolled():
    assert play.normal_damage([6, 5, 4, 4, 2, 1]) == Harm(22, 6)
    assert play.killing_damage([3, 4, 5], CHEST) == Harm(36, 12)
    assert play.normal_damage([6], half=5, pips=1) == Harm(10, 3)
    assert play.killing_damage([4], HEAD, half=3) == Harm(30, 6)
    assert play.killing_damage([], CHEST, pips=1) == play.killing_damage([1], CHEST, pips=-1) == Harm(3, 1)


def test_each_hit_location_has_its_stun_multiplier():
    assert [play.killing_damage([1], roll).stun for roll in range(3, 19)] == [
        5,
        5,
        5,
        1,
        2,
        2,
        3,
        3,
        3,
        4,
        4,
        2,
        2,
        2,
        1,
        1,
    ]
    with pytest.raises(RefusedError, match="between 3 and 18"):
        play.killing_damage([1], 19)


@pytest.mark.parametrize(
    ("damage", "dice", "defenses", "location", "taken"),
    [
        (NORMAL, PUNCH, [PD_10], None, (12, 0)),
        (Damage(defense="ed"), PUNCH, [PD_10], None, (20, 4)),
        (NORMAL, PUNCH, [], HEAD, (40, 8)),
        (NORMAL, PUNCH, [stat("pd", 1)], ARMS, (9, 1)),
        (NORMAL, PUNCH, [], STOMACH, (30, 4)),
        (KILLING, SLASH, [PD_10], CHEST, (26, 12)),
        (KILLING, SLASH, [PD_10, armour("Mail", 5)], CHEST, (21, 7)),
        (KILLING, SLASH, [armour("Mail", 5)], HEAD, (53, 14)),
        (KILLING, SLASH, [stat("pd", 38)], CHEST, (12, 12)),
        (KILLING, SLASH, [armour("Helm", 6, notes="Locations 3-5")], HEAD, (52, 12)),
        (KILLING, SLASH, [armour("Helm", 6, notes="Locations 3-5")], CHEST, (34, 12)),
        (replace(KILLING, stun_multiplier=1), SLASH, [], CHEST, (46, 12)),
        (Damage(armor_piercing=1), PUNCH, [PD_10], None, (17, 1)),
        (Damage(armor_piercing=1), PUNCH, [stat("pd", 7)], None, (17, 1)),
        (Damage(armor_piercing=1), PUNCH, [stat("pd", 8, modifiers=(mod("hardened", levels=1),))], None, (12, 0)),
        (Damage(armor_piercing=2), PUNCH, [stat("pd", 8, modifiers=(mod("hardened", levels=1),))], None, (17, 1)),
        (
            Damage(armor_piercing=1),
            PUNCH,
            [PD_10, armour("Mail", 4, modifiers=(mod("hardened", levels=1),))],
            None,
            (13, 0),
        ),
        (Damage(armor_piercing=1), PUNCH, [armour("Hardened (+¼) hide", 8)], None, (17, 1)),
        (replace(KILLING, armor_piercing=1), SLASH, [armour("Plate", 8)], CHEST, (31, 8)),
        (Damage(penetrating=1), PUNCH, [stat("pd", 28)], None, (6, 0)),
        (replace(KILLING, penetrating=1), SLASH, [armour("Wall", 40)], CHEST, (3, 3)),
        (
            replace(KILLING, penetrating=1),
            SLASH,
            [armour("Wall", 40, modifiers=(mod("impenetrable", levels=1),))],
            CHEST,
            (0, 0),
        ),
        (Damage(defense="mental", does_body=False), PUNCH, [PD_10, buy("mental-defense", levels=5)], HEAD, (17, 0)),
        (Damage(does_body=False), PUNCH, [], None, (20, 0)),
        (Damage(defense="special", does_body=False, all_or_nothing=True), PUNCH, [PD_10], ARMS, (22, 0)),
        (Damage(kind="effect", defense="power"), PUNCH, [], None, (0, 0)),
    ],
)
def test_damage_through_defenses(damage, dice, defenses, location, taken):
    assert play.through_defenses(damage, dice, fighter(*defenses), location) == Harm(*taken)


def test_the_named_defense_stops_all_of_an_nnd_and_its_points_of_an_avad():
    avad = Damage(defense="special", does_body=False)
    assert play.through_defenses(avad, PUNCH, fighter(), special=5) == Harm(17, 0)
    assert play.through_defenses(replace(avad, all_or_nothing=True), PUNCH, fighter(), special=1) == Harm(0, 0)


def test_damage_reduction_takes_its_share_of_what_is_left():
    soft, hard = (fighter(reduction=(Reduction("physical", 50, resistant),)) for resistant in (False, True))
    assert play.through_defenses(NORMAL, PUNCH, soft) == Harm(10, 2)
    assert play.through_defenses(Damage(defense="ed"), PUNCH, soft) == Harm(20, 4)
    assert play.through_defenses(KILLING, SLASH, soft, CHEST) == Harm(34, 12)
    assert play.through_defenses(KILLING, SLASH, hard, CHEST) == Harm(17, 6)


@pytest.mark.parametrize(
    ("power", "left"),
    [
        (buy("blast", levels=8), "6d6"),
        (buy("blast", levels=2), "0d6"),
        (buy("blast", levels=8, subject="PD"), "8d6"),
        (buy("killing-attack-ranged", levels=2, subject="ED"), "1d6+1"),
        (buy("mental-blast", levels=4), "3d6"),
    ],
)
def test_damage_negation_removes_classes_before_the_roll(power, left):
    damage = play.damage_against(fighter(power).attacks[-1], fighter(negation={"energy": 2, "mental": 2}))
    assert str(play.dice_of(damage)) == left


def test_a_bare_total_will_not_do_where_the_body_is_counted():
    total = play.read_throw("12", Dice(3))
    assert play.harm_of(KILLING, total, CHEST) == Harm(36, 12)
    with pytest.raises(RefusedError, match="How much BODY"):
        play.harm_of(NORMAL, total)


def test_knockback():
    assert [play.knockback(10, 7), play.knockback(6, 7), play.knockback(10, 7, resistance=4)] == [6, 0, 2]
    assert [play.knockback_dice(each).count for each in ([], ["killing"], ["in-the-air"])] == [2, 3, 1]


def after(who, stun=0, body=0):
    return play.status(play.hurt(Condition(), who, Harm(stun, body)), who)


def test_12_stun_stuns_con_11_and_not_con_12():
    assert after(fighter(stat("con", 1)), 12).stunned
    assert not after(fighter(stat("con", 2)), 12).stunned


def test_knocked_out_dying_and_dead():
    who = fighter()
    assert [after(who, stun).knocked_out for stun in (19, 20)] == [False, True]
    assert [after(who, body=body).states for body in (9, 10, 19, 20)] == [(), ("dying",), ("dying",), ("dead",)]
    assert [after(who, 20 + n).pace for n in (10, 11, 20, 21, 30, 31)] == [
        "phase",
        "turn",
        "turn",
        "minute",
        "minute",
        "gm",
    ]


def test_an_automaton_takes_no_stun():
    golem = fighter(buy("automaton", option="takes-no-stun-loses-abilities-when-takes-body"))
    assert play.through_defenses(KILLING, SLASH, golem, CHEST) == Harm(0, 12)
    assert not after(fighter(buy("automaton", option="cannot-be-stunned")), 15).stunned


def test_a_recovery_restores_rec_up_to_the_full_values():
    assert play.recover(Condition(stun_lost=9, end_lost=3, body_lost=2), fighter()) == Condition(
        stun_lost=5, body_lost=2
    )


def test_with_no_end_left_each_2_end_costs_a_die_of_stun():
    assert play.spend_end(Condition(), fighter(), 20, NO_DICE) == Condition(end_lost=20)
    assert play.spend_end(Condition(end_lost=19), fighter(), 5, falling(3, 6)) == Condition(end_lost=20, stun_lost=9)


def test_body_heals_by_rec_a_month_however_the_time_is_cut_up():
    who, wounded = fighter(), Condition(body_lost=9, stun_lost=45, end_lost=20)
    assert rest(wounded, who, MONTH) == Condition(body_lost=5)
    for _ in range(30):
        wounded = rest(wounded, who, DAY)
    assert wounded == Condition(body_lost=5)


def test_a_rest_gives_the_recoveries_that_fit_in_it():
    def stun(lost, seconds):
        return 20 - rest(Condition(stun_lost=lost), fighter(), seconds).stun_lost

    assert [stun(19, TURN), stun(35, TURN), stun(45, TURN), stun(45, MINUTE), stun(51, DAY)] == [13, -11, -25, -21, -31]


def test_the_dying_bleed_until_they_are_tended():
    who, dying = fighter(), Condition(body_lost=10)
    assert play.bleed(dying, who).body_lost == 11
    with pytest.raises(RefusedError, match="stop the bleeding"):
        rest(dying, who, DAY)
    tended = play.set_current(dying, who, "stable", 1)
    assert play.bleed(tended, who) == tended
    assert not play.hurt(tended, who, Harm(1, 1)).stable
    assert rest(tended, who, DAY).stable
    dying_again = play.set_current(rest(tended, who, 30 * DAY), who, "body", 0)
    assert play.bleed(dying_again, who).body_lost == 11


def test_wounds_survive_a_changed_build():
    wounded = play.set_current(Condition(), fighter(), "stun", 12)
    assert play.status(wounded, fighter(stat("stun", 10))).stun == 22
    with pytest.raises(RefusedError, match="more than the full 20"):
        play.set_current(wounded, fighter(), "stun", 21)


def test_the_slots_of_a_multipower_share_its_charges():
    first, second = buy("blast", levels=4), buy("blast", levels=2)
    own = buy("blast", levels=3, modifiers=(mod("charges", levels=3),))
    wand = buy(
        "multipower", name="Wand", levels=30, modifiers=(mod("charges", levels=2),), members=(first, second, own)
    )
    who, condition = fighter(wand), Condition()
    for slot in (first, second, own):
        condition = play.use_charge(condition, who, slot.id)
    assert play.status(condition, who).supplies == {wand.id: 0, own.id: 2}
    with pytest.raises(RefusedError, match="Wand has no Charges left"):
        play.use_charge(condition, who, first.id)


@pytest.mark.parametrize(
    "damage",
    [
        Damage(dice=3),
        Damage(dice=2, half_die=True, penetrating=1),
        Damage(dice=2, pips=1, kind="killing", armor_piercing=1),
        Damage(dice=1, pips=-1, kind="killing", penetrating=1),
        Damage(dice=1, half_die=True, kind="killing", does_body=False, penetrating=1),
        Damage(dice=3, defense="mental", does_body=False),
    ],
)
def test_the_odds_are_those_of_trying_every_throw(damage):
    attack = replace(fighter().attacks[0], damage=damage, ocv=5)
    foe = fighter(armour("Vest", 4, notes="Locations 9-10"), con=7, reduction=(Reduction("physical", 25, True),))
    places = [sum(faces) for faces in product(range(1, 7), repeat=3)]
    stun = body = stunned = cases = 0
    for faces, place in product(product(range(1, 7), repeat=play.dice_of(damage).count), set(places)):
        harm = play.through_defenses(damage, play.throw(play.dice_of(damage), falling(*faces)), foe, place)
        ways = places.count(place)
        stun, body, cases = stun + ways * harm.stun, body + ways * harm.body, cases + ways
        stunned += ways * (harm.stun > 7)
    shares = (Fraction(each, cases) for each in (stun, body, stunned))
    assert play.odds(attack, foe) == play.Odds(Fraction(181, 216), *shares)


def test_odds_go_up_to_40_dice():
    found = play.odds(fighter(buy("blast", levels=40)).attacks[-1], fighter(stat("ed", -2)), locations=False)
    assert found == play.Odds(Fraction(5, 8), 140, 40, 1)
    with pytest.raises(RefusedError, match="at most 40 dice"):
        play.odds(fighter(buy("blast", levels=41)).attacks[-1], fighter())


def test_a_mental_attack_is_aimed_at_dmcv():
    attack = fighter(buy("mental-blast", levels=2), stat("ocv", 5)).attacks[-1]
    assert play.odds(attack, fighter(stat("dmcv", 1), stat("dcv", 6))).to_hit == Fraction(1, 2)


def test_a_users_own_words_change_no_number_in_play():
    words = "Hardened (+¼), Impenetrable (+¼), 3 Charges [3], Takes No STUN, Cannot Be Stunned, stowed"
    plain = fighter(armour("Hide", 4), buy("automaton", option="cannot-be-stunned"))
    worded = fighter(armour(words, 4, label=words), buy("automaton", option="cannot-be-stunned", option_text=words))
    named = {"attacks": (), "arsenal": None, "powers": ()}
    assert replace(worded, **named) == replace(plain, **named)
    assert [each.changes for each in worded.powers] == [each.changes for each in plain.powers]


def test_hardened_counts_only_where_the_armour_is_worn_and_for_mental_defense():
    hardened = (mod("hardened", levels=1),)
    helm, vest = armour("Helm", 8, notes="Locations 3-5", modifiers=hardened), armour("Vest", 8, notes="Locations 9-13")
    who = fighter(helm, vest, buy("mental-defense", levels=10, modifiers=hardened))
    piercing = replace(KILLING, armor_piercing=1)
    assert [play.through_defenses(piercing, SLASH, who, place).body for place in (HEAD, CHEST)] == [8, 8]
    mental = Damage(defense="mental", does_body=False, armor_piercing=1)
    assert play.through_defenses(mental, PUNCH, who) == Harm(12, 0)
