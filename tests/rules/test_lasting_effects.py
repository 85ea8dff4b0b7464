"""What lasts, and the clock that ends it. The figures are the rules' worked examples."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from rules import play
from rules.core.fields import RefusedError
from rules.core.stored import Stored
from rules.core.time_chart import DAY, HOUR, MINUTE, TURN, YEAR
from rules.play import Harm, Roller, Use, thrown
from tests.rules.casting import COSTS_END, chips, corrected, duel, hero, hit, party, real, switched_on, until, use, ward
from tests.rules.choosing import add, buy, mod
from tests.rules.making import armour, knows, stat, weapon
from tests.rules.playing import NO_DICE, falling, fight_of, fighter, on


def orc(*abilities):
    return fighter(*abilities, name="Orc")


def later(fight, seconds=TURN, die=NO_DICE):
    return play.pass_time(fight, seconds, die).fight


def aided(what, *rolls, dice=3, details=()):
    aid = buy("aid", *details, subject=what, levels=dice)
    fight = party(hero(aid, rec=0))
    for rolled in rolls:
        fight = use(fight, aid, dice=real(effect=f"total {rolled}")).fight
    return fight


def test_a_drain_of_14_against_power_defense_3_takes_5_dex_and_remembers_the_odd_point():
    drain = buy("drain", subject="DEX", levels=3)
    fight = hit(until(duel(drain, foe=orc(buy("power-defense", levels=3))), 4), drain, 6, 6, 2)
    assert (fight["2"].figures.dex, fight["2"].figures.initiative, fight["2"].figures.dex_roll) == (5, 5, 10)
    assert hit(until(fight, 8), drain, 2, 1, 1)["2"].figures.dex == 4


@pytest.mark.parametrize(("what", "gain"), [("str", 12), ("stun", 12), ("end", 30), ("body", 6), ("dcv", 1)])
def test_what_an_aid_of_12_gives(what, gain):
    who = aided(what.upper(), 12)["1"]
    assert who.figures.characteristic(what) - who.fighter.characteristic(what) == gain


def test_an_aid_stops_at_its_highest_roll():
    assert aided("Strength", 11, 12)["1"].figures.strength == 28


def test_an_aid_fades_after_each_segment_12_or_at_the_rate_bought():
    aid = buy("aid", subject="STR", levels=2)
    fight, gains = use(duel(aid), aid, dice=real(effect="6 6")).fight, []
    for _ in range(3):
        fight = until(fight, 4)
        gains.append(fight["1"].figures.strength - 10)
    assert (gains, chips(fight["1"])) == ([7, 2, 0], [])
    slow = aided("STR", 12, details=[mod("delayed-return-rate", "5-points-per-hour")])
    assert [later(slow, span)["1"].figures.strength for span in (HOUR - TURN, 2 * HOUR, 900 * YEAR)] == [22, 12, 10]


@pytest.mark.parametrize(("damage", "then", "faded"), [(8, 24, 20), (15, 17, 17)])
def test_boosted_stun_goes_first_and_fading_never_takes_ones_own(damage, then, faded):
    who = aided("STUN", 12)["1"]
    who = replace(who, condition=play.hurt(who.condition, who.fighter, Harm(damage, 0)))
    assert (who.status.stun, later(play.gathering(who), MINUTE)["1"].status.stun) == (then, faded)


def test_drained_str_lowers_damage_and_drained_spd_takes_phases():
    weaken, slow = buy("drain", subject="STR", levels=2), buy("drain", subject="SPD", levels=2)
    start = duel(weaken, slow, foe=orc(stat("str", 10), stat("spd", 1), knows(), weapon("Axe", 2, 15)))
    assert [(each.dc, each.ocv) for each in start["2"].figures.attacks] == [(4, 3), (7, 3)]
    assert [(each.dc, each.ocv) for each in hit(start, weaken, 5, 5)["2"].figures.attacks] == [(2, 3), (5, 2)]
    assert hit(start, slow, 5, 5)["2"].phases == (6, 12)


def test_a_drained_power_is_smaller_and_a_defense_loses_half_as_much():
    drain = buy("drain", mod("expanded-effect", levels=2), subject="Blast and Resistant Protection", levels=3)
    foe = hit(duel(drain, foe=orc(buy("blast", levels=8), ward())), drain, 4, 4, 4)["2"].figures
    assert (foe.attacks[1].damage.dice, foe.attacks[1].damage.half_die, foe.pd.resistant) == (5, True, 8)


def test_healing_counts_only_the_excess_over_the_days_best():
    heal = buy("healing", subject="BODY", levels=2)
    fight, healed = corrected(party(hero(heal)), "1", body=1), []
    for rolled in ("4 4", "6 6", "5 5"):
        fight = use(fight, heal, dice=real(effect=rolled)).fight
        healed.append(fight["1"].status.body)
    assert healed == [5, 7, 7]
    assert use(later(fight, DAY), heal, dice=real(effect="6 6")).fight["1"].status.body == 10


def test_simplified_healing_reads_as_normal_damage():
    heal = buy("healing", subject="Simplified", levels=3)
    who = use(corrected(duel(heal), "2", stun=1, body=1), heal, "2", dice=real(effect="6 5 1")).fight["2"]
    assert (who.status.stun, who.status.body) == (13, 4)


@pytest.mark.parametrize(("faces", "left"), [([6] * 7, []), ([6] * 6 + [3], ["Flight"])])
def test_a_dispel_of_42_ends_40_active_points_and_39_does_nothing(faces, left):
    dispel, wings = buy("dispel", subject="Magic", levels=7), buy("flight", levels=40, spell=True)
    fight = until(use(on(duel(dispel, foe=orc(wings))), wings, who="2").fight, 4)
    assert switched_on(hit(fight, dispel, *faces)["2"]) == left


def test_suppress_leaves_6m_of_20m_at_4_end_a_phase_until_the_payment_stops():
    suppress = buy("drain", mod("costs-endurance-to-maintain"), subject="Flight", levels=4)
    wings = buy("flight", levels=20)
    fight = hit(until(use(on(duel(suppress, foe=orc(wings))), wings, who="2").fight, 4), suppress, 4, 4, 3, 3)
    assert until(fight, 8)["1"].status.end == 42
    fight = until(fight, 4)
    assert (fight["2"].figures.movement["flight"], chips(fight["2"])) == (6, ["Suppress"])
    assert play.switch_off(fight, "1", suppress.id, real()).fight["2"].figures.movement["flight"] == 20
    assert switched_on(play.end_effect(fight, "2", 1).fight["1"]) == []


def test_absorption_turns_body_rolled_into_points():
    blow = buy("blast", subject="PD", levels=4)
    foe = orc(buy("absorption", option="physical", subject="STR", levels=3))
    assert hit(duel(blow, foe=foe), blow, 2, 2, 2, 2)["2"].figures.strength == 13


def test_a_flash_of_6_against_defense_2_blinds_for_four_segments():
    flash = buy("flash", levels=4)
    foe = orc(buy("flash-defense", levels=2), stat("ocv", 3), stat("dcv", 3), buy("blast"))
    fight = on(hit(duel(flash, foe=foe), flash, 6, 6, 3, 3))

    def values(who):
        punch, blast = (who.attacks_with(each, foe="1") for each in who.figures.attacks)
        return (punch, who.defends_with(foe="1")), (blast, who.defends_with(foe="1", ranged=True))

    assert values(fight["2"]) == ((3, 3), (0, 3))
    assert values(play.locate(fight, "2", "1", real(escape=11)).fight["2"]) == ((3, 5), (3, 6))
    assert (fight["2"].condition.lasting.flashes[0].remaining, chips(until(fight, 4)["2"])) == (4, [])
    assert hit(duel(flash, foe=orc(buy("active-sonar"))), flash, 6, 6, 3, 3)["2"].defends_with() == 3


def test_breaking_out_of_an_entangle_of_3_pd_and_4_body():
    web = buy("entangle", levels=3)
    fight = on(hit(duel(web, foe=orc(stat("str", 15))), web, 6, 3, 3))
    assert fight["2"].defends_with() == 0
    fight = play.break_out(fight, "2", real(escape="3 3 3 3 3")).fight
    assert (fight["2"].condition.lasting.entangles[0].body, fight["2"].left, fight["2"].status.end) == (2, 0, 15)
    freed = (play.break_out(until(fight, 6, "2"), "2", real(escape=each)).fight["2"] for each in ("66333", "63333"))
    assert [(chips(who), who.left) for who in freed] == [([], 2), ([], 1)]


def test_an_entangle_is_struck_first_and_a_second_adds_1_body():
    web, blow = buy("entangle", levels=3), buy("blast", subject="PD", levels=5)
    fight = until(hit(duel(web, blow), web, 6, 3, 3), 4)
    assert hit(fight, web, 3, 3, 1)["2"].condition.lasting.entangles[0].body == 5
    captive = hit(fight, blow, 3, 3, 3, 3, 3)["2"]
    assert (captive.condition.lasting.entangles[0].body, captive.status.body, captive.status.stun) == (2, 10, 14)


def test_breakout_rolls_from_45_against_ego_10_and_mental_defense_5_at_plus_20():
    control = buy("mind-control", levels=9)
    start = duel(control, foe=orc(buy("mental-defense", levels=5)))
    assert chips(hit(start, control, *[5] * 8, 4, level=3)["2"]) == []
    fight, log = play.advance(hit(start, control, *[5] * 9, level=2, words="Kneel"), falling(6, 6, 5))
    rest, more = play.pass_time(play.gathering(fight["2"]), HOUR, falling(6, 6, 5, 5, 5, 1))
    rolls = [line.text.split("against ")[1].split(":")[0] for line in (*log, *more) if "EGO" in line.text]
    assert (rolls, chips(rest["1"])) == (["9-", "10-", "11-"], [])


def troll(*details):
    return orc(buy("regeneration", *details, option="turn", levels=2))


def test_regeneration_of_2_a_turn():
    fight, body = corrected(duel(foe=troll()), "2", body=5, stun=-40), []
    for _ in range(3):
        fight = until(fight, 4)
        body.append(fight["2"].status.body)
    assert body == [7, 9, 10]
    assert later(play.gathering(corrected(duel(foe=troll()), "2", body=-5)["2"]), MINUTE)["1"].status.body == 5


@pytest.mark.parametrize(("name", "body"), [("Fire Bolt", 7), ("Ice Bolt", 10)])
def test_regeneration_does_not_mend_the_kind_of_damage_that_it_names(name, body):
    bolt = buy("killing-attack-ranged", name=name)
    fight = hit(duel(bolt, foe=troll(mod("does-not-work-on-some-damage", comment="fire"))), bolt, 3, location=10)
    assert later(play.gathering(fight["2"]), MINUTE)["1"].status.body == body


@pytest.mark.parametrize(("name", "stun"), [("Fire Bolt", 21), ("Ice Bolt", 11)])
def test_a_vulnerability_multiplies_before_defenses(name, stun):
    bolt = buy("blast", name=name, levels=6)
    foe = orc(stat("ed", 8), buy("vulnerability", mod("vulnerability-multiplier", "1-halfx-stun"), subject="Fire"))
    assert 20 - hit(duel(bolt, foe=foe), bolt, 4, 4, 4, 3, 3, 3)["2"].status.stun == stun


@pytest.mark.parametrize(("against", "judged", "stun"), [("Fire", False, 20), ("Cold", False, 10), ("Elves", True, 20)])
def test_a_conditional_defense_goes_by_the_kind_of_damage_or_by_the_gms_word(against, judged, stun):
    bolt, charm = buy("blast", name="Flame", levels=2), ward(mod("only-works-against", option_text=against))
    fight = use(duel(bolt, foe=orc(charm)), bolt, "2", dice=real(to_hit=3)).fight
    assert bool(play.conditions_to_judge(fight["2"].figures)) == judged
    assert play.roll_damage(fight, thrown([6, 6]), conditions=[charm.id]).fight["2"].status.stun == stun


@pytest.mark.parametrize(("rolled", "judged", "stun"), [(3, True, 20), (18, True, 10), (3, False, 10)])
def test_a_defense_that_needs_a_roll_and_the_gms_word_needs_both(rolled, judged, stun):
    bolt = buy("blast", name="Flame", levels=2)
    charm = ward(mod("only-works-against", option_text="Elves"), mod("requires-a-roll", "11-roll"))
    fight = use(duel(bolt, foe=orc(charm)), bolt, "2", dice=real(to_hit=3, **{f"defense {charm.id}": rolled})).fight
    assert play.roll_damage(fight, thrown([6, 6]), conditions=[charm.id] * judged).fight["2"].status.stun == stun


def test_a_susceptibility_of_2d6_a_turn_ignores_defenses():
    sun = buy(
        "susceptibility", add("number-of-dice", "2d6-damage"), add("take-damage-every", "per-turn"), subject="Sun"
    )
    fight = play.expose(party(hero(sun, armour("Plate", 8), rec=0)), "1", sun.id, NO_DICE).fight
    assert later(fight, 2 * TURN, falling(3, 4, 4, 5))["1"].status.stun == 4
    with pytest.raises(RefusedError, match="End that effect"):
        later(fight, YEAR)


@pytest.mark.parametrize(("once", "body"), [((), 3), ((mod("targets-defenses-only-apply-once"),), 8)])
def test_damage_over_time_of_4_2_and_5_against_3_resistant(once, body):
    increments = add("number-of-damage-increments", "3"), add("damage-occurs-every", "four-segments")
    venom = buy("killing-attack-ranged", mod("damage-over-time", None, *increments, *once))
    fight = hit(duel(venom, foe=orc(armour("Hide", 3))), venom, 4, location=10)
    assert until(fight, 4, die=falling(2))["2"].status.body == 9 - (2 if once else 0)
    foe = until(fight, 8, die=falling(2, 5))["2"]
    assert (10 - foe.status.body, foe.condition.lasting.recurring) == (body, ())


def test_a_constant_attack_strikes_in_each_phase_without_a_new_roll():
    burn = buy("blast", mod("constant"), levels=2)
    fight = until(hit(until(duel(burn), 4), burn, 3, 3), 8, die=falling(4, 4))
    assert (fight["2"].status.stun, fight["1"].status.end) == (10, 48)
    assert chips(play.switch_off(fight, "1", burn.id, real()).fight["2"]) == []


def test_a_presence_attack_of_23_makes_ego_13_hesitate():
    fight = duel(stat("pre", 10), foe=orc(stat("ego", 3)))
    hesitant = on(play.presence_attack(fight, "1", ["2"], real(presence=23)).fight)
    assert (chips(hesitant["2"]), hesitant["2"].left, until(hesitant, 6, "2")["2"].left) == (["Hesitating"], 1, 2)
    awed = on(play.presence_attack(fight, "1", ["2"], real(presence=33), extra=2).fight)["2"]
    assert (awed.left, awed.defends_with()) == (0, 2)


def test_prone_halves_dcv_after_other_modifiers_and_standing_takes_a_half_phase():
    fight = play.act(play.knock_down(duel(stat("dcv", 2)), "1").fight, "1", "zero", NO_DICE, dcv=2).fight
    risen = play.stand_up(fight, "1").fight["1"]
    assert (fight["1"].defends_with(), risen.defends_with(), risen.left) == (4, 7, 1)


def test_a_typed_condition_moves_figures_and_counts_down_and_the_gm_can_correct_it():
    fight = play.impose(duel(), "2", "Poisoned", changes={"ocv": -2, "str": -5}, seconds=6).fight
    assert [(each.ocv, each.dc) for each in until(fight, 4)["2"].figures.attacks] == [(1, 1)]
    assert play.tracker_rows(fight, gm=False)[1].effects == ("Poisoned",)
    assert chips(until(fight, 8)["2"]) == []
    assert chips(until(play.correct_effect(fight, "2", 1, "remaining", 20).fight, 8)["2"]) == ["Poisoned"]
    assert corrected(fight, "2", str=20)["2"].figures.attacks[0].dc == 4


def test_what_an_effect_does_to_an_npc_is_told_to_the_gm_alone():
    drain, heal = buy("drain", subject="STR", levels=2), buy("healing", subject="STUN", levels=2)

    def seen(*extras):
        fight = use(corrected(duel(drain, heal, foe=orc(*extras)), "2", stun=15), drain, "2", dice=real(to_hit=3)).fight
        fight, log = play.roll_damage(fight, thrown([3, 3]))
        for _ in range(2):
            fight, more = play.advance(fight, NO_DICE)
            log += more
        fight, more = use(fight, heal, "2", dice=real(effect="6 6"))
        return [line.public for line in (*log, *more) if line.public], play.tracker_rows(fight, gm=False)

    assert seen() == seen(buy("power-defense", levels=9), stat("stun", 9), stat("str", 9))


def test_any_run_of_powers_is_taken_or_refused_and_survives_storing():
    dice, stored = random.Random(2), Stored(play.Fight)

    def die():
        return dice.randint(1, 6)

    over_time = mod(
        "damage-over-time", None, add("number-of-damage-increments", "3"), add("damage-occurs-every", "turn")
    )
    powers = [
        ward(COSTS_END, mod("usable-on-others", "usable-by-other"), size=2),
        buy("drain", mod("costs-endurance-to-maintain"), subject="SPD"),
        buy("aid", mod("extra-time", "extra-segment"), subject="STUN"),
        buy("blast", mod("constant"), mod("extra-time", "delayed-phase")),
        buy("blast", over_time, mod("requires-a-roll", "11-roll"), mod("side-effects", "minor-side-effect")),
        buy("healing", subject="Simplified"),
        buy("multipower", buy("flash", levels=3, fixed_slot=False), buy("flight", levels=25), buy("entangle")),
        buy("mind-control", levels=4),
        buy("dispel", subject="Flight", levels=8),
    ]
    fight, seen = fight_of(*[hero(*powers, stat("rec", 8), stat("body", 30))] * 3, die=die), set()
    ids = [each.id for each in fight["1"].fighter.powers]
    for step in range(500):
        with suppress(RefusedError):
            if due := play.damage_due(fight):
                fight = play.roll_damage(fight, play.throw(play.dice_of(due), die)).fight
            elif dice.random() < 0.6 and fight.current:
                chosen = Use(power=dice.choice(ids), targets=tuple(dice.sample("123", dice.randint(0, 1))))
                fight = play.use_power(fight, fight.current, chosen, Roller(die)).fight
            else:
                fight = play.advance(fight, die).fight
        keeping = {each.id for who in fight.combatants for each in who.condition.on} | {""}
        for who in fight.combatants:
            assert all(each.kept_by in keeping for each in (*who.condition.lasting, *who.condition.on))
            seen |= {each.label for each in who.condition.lasting if each.detail(who.fighter) is not None}
        assert step % 50 or stored.load(stored.dump(fight)) == fight
    assert len(seen) > 5
    rested = play.pass_time(play.gathering(*fight.combatants), YEAR, die, resting=True).fight
    assert not any(who.condition.lasting.adjustments or who.condition.lasting.recurring for who in rested.combatants)
