"""Starting a Power, keeping it on, and sharing a framework. The figures are the rules' worked examples."""

from dataclasses import replace

import pytest

from rules import play
from rules.build import Scope
from rules.core.fields import RefusedError
from rules.core.time_chart import HOUR, MINUTE, TURN, YEAR
from rules.play import Use, thrown
from tests.rules.casting import (
    COSTS_END,
    MAGIC_14,
    ORC,
    ROLLED,
    chips,
    corrected,
    duel,
    hero,
    hit,
    party,
    real,
    switched_on,
    until,
    use,
    ward,
)
from tests.rules.choosing import add, buy, mod
from tests.rules.making import armour, stat
from tests.rules.playing import NO_DICE, falling, fight_of, fighter, on, rest

PUNCH = buy("blast", levels=4, subject="PD")
BRUTE = fighter(PUNCH, name="Orc")


@pytest.mark.parametrize(("metres", "needs", "end"), [(35, 11, 3), (36, 10, 4)])
def test_a_skill_roll_takes_1_for_each_10_active_points_and_a_failure_wastes_the_end(metres, needs, end):
    wings = buy("flight", ROLLED, levels=metres)
    start = duel(MAGIC_14, wings)
    made, missed = (use(start, wings, dice=real(required=each)).fight["1"] for each in (needs, needs + 1))
    assert (made.figures.movement["flight"], made.status.end) == (metres, 50 - end)
    assert ("flight" in missed.figures.movement, missed.status.end, missed.left) == (False, 50 - end, 2)


def test_a_failed_attack_ends_the_phase_and_hits_nobody():
    bolt = buy("blast", ROLLED, mod("charges", levels=2), levels=6)
    fight = use(duel(MAGIC_14, bolt), bolt, "2", dice=real(required=12)).fight
    assert (fight.pending, fight["1"].left, fight["1"].status.supplies) == (None, 0, {bolt.id: 1})
    assert play.roll_to_hit(duel(MAGIC_14, bolt), "1", bolt.id, "2", 3, falling(6, 5, 1)).fight.pending is None


def test_what_has_failed_waits_for_the_next_phase_and_a_missing_skill_is_named():
    spell = ward(ROLLED)
    fight = use(duel(MAGIC_14, spell), spell, dice=real(required=17)).fight
    with pytest.raises(RefusedError, match="tried again in the next"):
        use(fight, spell)
    assert switched_on(use(until(fight, 4), spell, dice=real(required="1 2 3")).fight["1"]) == ["Ward"]
    with pytest.raises(RefusedError, match="roll with Magic, which Ayla does not have"):
        use(duel(spell), spell)
    assert switched_on(use(duel(spell), spell, no_roll=True).fight["1"]) == ["Ward"]


def test_a_roll_every_phase_drops_the_power_when_it_fails():
    wings = buy("flight", mod("requires-a-roll", "11-roll", add("must-be-made-each-phase-use")), levels=10)
    fight = until(use(duel(wings), wings, dice=real(required=11)).fight, 4, die=falling(4, 4, 3))
    assert switched_on(fight["1"]) == ["Flight"]
    assert switched_on(until(fight, 8, die=falling(4, 4, 4))["1"]) == []


def test_a_jammed_power_stays_so_until_the_gm_ends_that():
    bolt = buy("blast", mod("requires-a-roll", "11-roll", add("jammed")))
    fight = until(use(duel(bolt), bolt, "2", dice=real(required=12)).fight, 4)
    with pytest.raises(RefusedError, match="is jammed"):
        hit(fight, bolt, 6)
    assert hit(play.end_effect(fight, "1", 1).fight, bolt, 6)["2"].status.stun == 16


def test_a_major_side_effect_on_80_active_points_is_8d6_past_all_defenses():
    bolt = buy("blast", mod("requires-a-roll", "11-roll"), mod("side-effects", "major-side-effect"), levels=16)
    start = duel(bolt, armour("Plate", 8))
    assert str(play.dice_for(start["1"], Use(power=bolt.id))["side effect"]) == "8d6"
    caster = use(start, bolt, "2", dice=real(required=12, side_effect="6 2 2 2 2 2 1 1")).fight["1"]
    assert (caster.status.stun, caster.status.body, caster.status.stunned) == (2, 3, True)
    assert use(start, bolt, "2", dice=real(required=11, to_hit=9)).fight["1"].status.stun == 20


def test_a_side_effect_can_be_a_drain_on_every_use():
    always = mod("side-effect-occurs-automatically-whenever-used")
    wings = buy("flight", mod("side-effects", "major-side-effect", always, comment="Drain STR"), levels=10)
    assert use(duel(wings), wings, dice=real(side_effect="1 2 3")).fight["1"].figures.strength == 4


@pytest.mark.parametrize(
    ("time", "after"),
    [
        ("delayed-phase", [(2, 4, "2"), (2, 4, "1")]),
        ("extra-segment", [(2, 4, "2"), (2, 5, "1")]),
        ("extra-phase", [(2, 4, "2"), (2, 8, "1")]),
        ("1-turn-post-segment-12", [(2, 4, "2"), (2, 8, "1"), (2, 8, "2"), (2, 12, "1"), (2, 12, "2"), (3, 4, "1")]),
    ],
)
def test_extra_time_is_paid_at_the_start_and_rolled_to_hit_at_the_end(time, after):
    """SPD 3 and DEX 14, begun in Segment 4, against SPD 3 and DEX 10."""
    bolt = buy("blast", mod("extra-time", time), levels=6)
    fight = use(until(duel(bolt, foe=fighter(stat("spd", 1), name="Orc")), 4), bolt, "2").fight
    assert (fight.pending, fight["1"].status.end) == (None, 47)
    for moment in after:
        assert not fight["1"].underway.ready
        fight = on(fight)
        assert (fight.turn, fight.segment, fight.current) == moment
    fight = play.finish_use(fight, "1", real(to_hit=9)).fight
    assert (fight.pending.check.success, fight["1"].underway, fight["1"].left) == (True, None, 0)


def test_a_full_phase_goes_off_at_once_but_not_after_a_half_move():
    bolt = buy("blast", mod("extra-time", "full-phase"))
    assert use(duel(bolt), bolt, "2", dice=real(to_hit=9)).fight.pending
    with pytest.raises(RefusedError, match="only half"):
        use(play.act(duel(bolt), "1", "half", NO_DICE).fight, bolt, "2")


def test_no_other_attack_is_made_while_one_is_under_way_and_next_sets_it_off():
    bolt = buy("blast", mod("extra-time", "1-turn-post-segment-12"))
    fight = until(use(duel(bolt), bolt, "2").fight, 4)
    with pytest.raises(RefusedError, match="is busy"):
        use(fight, bolt, "2")
    assert play.advance(until(fight, 12), falling(1, 1, 1)).fight.pending.check.success


def test_concentration_halves_dcv_and_damage_breaks_it():
    spell = ward(mod("concentration", "half-dcv"), mod("extra-time", "extra-phase"))
    fight = use(duel(stat("dcv", 2), spell, foe=BRUTE), spell).fight
    assert fight["1"].defends_with() == 3
    assert switched_on(on(until(fight, 4))["1"]) == ["Ward"]
    assert hit(on(fight), PUNCH, 1, 1, 1, 1, who="2", target="1")["1"].underway is None


def test_concentration_throughout_lasts_until_a_blow_gets_through():
    wings = buy("flight", mod("concentration", "0-dcv", mod("must-concentrate-throughout-use-constant")), levels=10)
    fight = until(use(duel(wings, foe=BRUTE), wings).fight, 6, "2")
    assert fight["1"].defends_with() == 0
    after = hit(fight, PUNCH, 1, 1, 1, 1, who="2", target="1")["1"]
    assert (switched_on(after), after.defends_with()) == ([], 3)


def test_a_ward_stops_nothing_until_it_is_cast_and_then_costs_9_end_a_turn():
    spell = ward(COSTS_END)
    fight = until(duel(spell), 4)
    assert (fight["1"].figures.pd.total, fight["1"].status.end) == (2, 50)
    fight = until(use(fight, spell).fight, 12)
    assert (fight["1"].figures.pd.resistant, fight["1"].figures.guards[0].ed.total, fight["1"].status.end) == (
        10,
        12,
        41,
    )
    assert play.switch_off(fight, "1", spell.id, real()).fight["1"].figures.pd.total == 2
    assert switched_on(until(corrected(until(fight, 4), "1", end=2), 8)["1"]) == []


def test_end_only_to_activate_is_paid_once_and_always_on_needs_no_casting():
    once, aura = ward(mod("costs-endurance", "only-costs-end-to-activate")), ward(mod("always-on"), size=1, spell=True)
    fight = until(use(until(duel(once, aura), 4), once).fight, 12)
    assert (fight["1"].status.end, fight["1"].figures.pd.resistant) == (47, 11)


def test_stunned_in_5_loses_powers_after_5_recovers_in_8_and_acts_in_12():
    spell, lasting = ward(COSTS_END, size=2), ward(COSTS_END, mod("persistent"), size=1, name="Rune")
    fight = duel(spell, lasting, ward(mod("nonpersistent"), size=1), foe=fighter(PUNCH, stat("spd", 3), name="Orc"))
    fight = hit(until(use(use(fight, spell).fight, lasting).fight, 5, "2"), PUNCH, 5, 5, 5, 5, who="2", target="1")
    assert (fight["1"].figures.pd.resistant, fight["1"].defends_with(), fight["1"].defends_with(mental=True)) == (
        4,
        2,
        2,
    )
    fight = until(fight, 8)
    assert (switched_on(fight["1"]), fight["1"].figures.pd.resistant) == (["Rune"], 1)
    with pytest.raises(RefusedError, match="Stunned"):
        use(fight, spell)
    assert use(until(fight, 12), spell).fight["1"].figures.pd.resistant == 4


def test_more_damage_in_the_segment_of_recovery_puts_it_off():
    fight = on(hit(corrected(duel(PUNCH), "2", stunned=1), PUNCH, 1, 1, 1, 1), 2)
    assert fight["2"].status.stunned
    assert not until(fight, 8)["2"].status.stunned


def test_one_who_is_knocked_out_is_prone_takes_double_stun_and_wakes_with_end_equal_to_stun():
    fight = corrected(duel(PUNCH, foe=fighter(stat("rec", 2), name="Orc")), "2", stun=-2)
    assert (chips(fight["2"]), fight["2"].defends_with()) == (["Prone"], 0)
    assert hit(fight, PUNCH, 1, 1, 1, 1)["2"].status.stun == -2 - (8 - 2)
    woken = play.take_recovery(on(fight), "2").fight["2"].status
    assert (woken.stun, woken.end) == (4, 4)


@pytest.mark.parametrize(
    "limit", [mod("charges", None, add("continuing", "1-minute"), levels=2), mod("time-limit", subject="1 minute")]
)
def test_a_continuing_charge_or_a_time_limit_runs_out(limit):
    spell = ward(limit)
    cast = use(party(hero(spell)), spell).fight
    left = [switched_on(play.pass_time(cast, span, NO_DICE).fight["1"]) for span in (MINUTE - TURN, MINUTE)]
    assert left == [["Ward"], []]


def test_a_potion_is_used_up():
    potion = buy("healing", "equipment", mod("charges", levels=1), name="Potion", subject="BODY", levels=2)
    fight = use(corrected(party(hero(potion)), "1", body=3), potion, dice=real(effect="4 4")).fight
    assert fight["1"].status.body == 7
    with pytest.raises(RefusedError, match="no Charges left"):
        use(fight, potion)


def test_the_dying_bleed_while_a_slow_healing_is_cast():
    heal = buy("healing", mod("extra-time", "1-minute"), subject="BODY", levels=2)
    camp = corrected(party(hero(heal), ORC), "2", body=0)
    patient = use(camp, heal, "2", dice=real(effect="4 4")).fight["2"]
    assert (patient.status.body, patient.condition.stable) == (0 - 5 + 4, True)


def test_a_power_granted_to_another_ends_when_its_grantor_stops_paying():
    spell = ward(COSTS_END, mod("usable-on-others", "usable-by-other", add("grantor-pays-end-whenever-used")), size=4)
    fight = until(use(until(duel(spell), 4), spell, "2").fight, 8)
    assert [(each.figures.pd.resistant, each.status.end) for each in fight.combatants] == [(0, 48), (4, 20)]
    assert play.switch_off(fight, "1", spell.id, real()).fight["2"].figures.pd.resistant == 0
    assert play.remove(fight, "1").fight["2"].figures.pd.resistant == 0


def test_what_cannot_be_resolved_is_paid_for_rolled_and_logged_with_its_text():
    sight = buy("clairsentience", ROLLED, mod("extra-time", "1-minute"), notes="A vision in a bowl.", spell=True)
    fight, log = use(party(hero(MAGIC_14, sight)), sight, dice=real(required=12))
    assert "for 2 END, rolling Magic, 12 against 12-" in log[0].public
    assert (log[1].public, log[-1].public[:19]) == ("That takes 1 minute.", "A vision in a bowl.")
    assert switched_on(fight["1"]) == ["Clairsentience"]


def test_a_fixed_slot_of_40_leaves_a_variable_blast_4d6_of_a_reserve_of_60():
    wings, bolt, gale = buy("flight", levels=40), buy("blast", levels=12, fixed_slot=False), buy("blast", levels=8)
    start = duel(buy("multipower", wings, bolt, gale, amounts={"reserve": 60}))
    assert start["1"].figures.attack(bolt.id).damage.dice == 12
    flying = use(start, wings).fight
    assert flying["1"].figures.attack(bolt.id).damage.dice == 4
    shot = use(flying, bolt, "2", dice=real(to_hit=9)).fight
    assert (play.damage_due(shot).dice, shot["1"].status.end) == (4, 50 - 4 - 2)
    with pytest.raises(RefusedError, match="again next Phase"):
        use(flying, gale, "2", make_room=True)
    with pytest.raises(RefusedError, match="takes 40 points, and Multipower has 20 free"):
        use(until(flying, 4), gale, "2")
    assert switched_on(use(until(flying, 4), gale, "2", make_room=True, dice=real(to_hit=9)).fight["1"]) == []


def test_a_slot_with_extra_time_holds_its_points_until_it_takes_effect():
    slow, wings = ward(mod("extra-time", "1-turn-post-segment-12")), buy("flight", levels=30)
    casting = use(duel(buy("multipower", slow, wings, amounts={"reserve": 30})), slow).fight
    with pytest.raises(RefusedError, match="has 0 free"):
        use(until(casting, 4), wings)


WAND, DART, BOLT = buy("blast", mod("focus", "oaf"), levels=12), buy("blast", levels=2), buy("blast", levels=6)
POOL = buy("variable-power-pool", BOLT, WAND, DART, add("control-cost", levels=60), levels=40)


def test_a_pool_of_40_prepares_a_60_point_wand_on_9_with_skill_15_and_has_10_left():
    skill = buy("power-skill", subject="Magic", levels=4, characteristic="int")
    start = duel(skill, replace(POOL, applies_to=Scope(subjects=("Magic",))))
    with pytest.raises(RefusedError, match="not prepared"):
        use(start, WAND, "2")
    made, missed = (play.prepare(start, "1", POOL.id, [WAND.id], real(required=each)).fight["1"] for each in (9, 10))
    (prepared,) = play.prepared_pools(made)
    assert (prepared.used, prepared.pool.size, made.left, missed.left) == (30, 40, 0, 0)
    assert [[each.id for each in who.figures.attacks[1:]] for who in (made, missed)] == [[WAND.id], [BOLT.id, DART.id]]


def test_out_of_a_fight_preparing_takes_no_roll_and_lists_are_kept_by_name():
    camp = party(hero(POOL))
    with pytest.raises(RefusedError, match="take 60 points"):
        play.prepare(camp, "1", POOL.id, [WAND.id, BOLT.id], real())
    who = play.prepare(camp, "1", POOL.id, [DART.id], real()).fight["1"]
    who = replace(who, condition=play.restored(play.save_list(who, " Night  watch", POOL.id, [WAND.id, DART.id])))
    (pool,) = play.prepared_pools(who)
    assert (pool.used, pool.lists) == (10, {"Night watch": (WAND.id, DART.id)})


def test_a_load_costs_end_each_turn_and_weighs_more_on_a_weaker_back():
    """30 kg is 30% of what STR 10 lifts, and 60% for STR 5."""
    fight = duel(buy("custom-power", "equipment", name="Pack", weight_kg=30))
    assert until(corrected(fight, "1", end=10), 4)["1"].status.end == 10 - 1 + 4
    assert [each["1"].defends_with() for each in (fight, corrected(fight, "1", str=5))] == [1, 0]


@pytest.mark.parametrize(
    ("limit", "gained"),
    [(mod("slow-recovery", "20-minutes"), 9), (mod("limited-recovery"), 0), (mod("personal-rec"), 40)],
)
def test_a_reserve_recovers_as_it_was_bought(limit, gained):
    well = buy("endurance-reserve", buy("reserve-recovery", limit, levels=3), levels=40)
    who = hero(well)
    empty = play.set_current(play.Condition(), who, well.id, 0)
    assert play.status(rest(empty, who, HOUR), who).supplies == {well.id: gained}
    if not gained:
        at_the_shrine = play.set_refilling(empty, who, well.id, refilling=True)
        assert play.status(rest(at_the_shrine, who, MINUTE), who).supplies == {well.id: 15}


@pytest.mark.parametrize(
    ("size", "span", "still_on"), [(3, 900 * YEAR, True), (10, MINUTE, True), (10, 900 * YEAR, False)]
)
def test_over_any_span_a_power_stays_on_for_as_long_as_the_end_lasts(size, span, still_on):
    """REC 4 pays for 3 END a Turn, but not for 9."""
    spell = ward(COSTS_END, size=size)
    cast = use(party(hero(spell)), spell).fight
    who = play.pass_time(cast, span, NO_DICE).fight["1"]
    assert (bool(who.condition.on), who.status.end) == (still_on, 47 - 5 * 5 if span == MINUTE else 50)
    assert not play.pass_time(cast, TURN, NO_DICE, resting=True).fight["1"].condition.on


def test_new_armour_counts_at_once_under_the_same_condition_and_corrections():
    spell = ward(COSTS_END, size=2)
    fight = corrected(use(duel(spell), spell).fight, "1", stun=7, ocv=9)
    who = play.change_fighter(fight, "1", hero(spell, armour("Mail", 6))).fight["1"]
    assert (who.figures.pd.resistant, who.status.stun, who.figures.attacks[0].ocv) == (8, 7, 9)
    assert play.change_fighter(fight, "1", hero()).fight["1"].condition.on == ()


@pytest.mark.parametrize(("rolled", "stun"), [(11, 14), (12, 9)])
def test_armour_that_requires_a_roll_is_rolled_for_at_each_hit_and_does_not_add_to_other_armour(rolled, stun):
    mail = buy("resistant-protection", "equipment", mod("requires-a-roll", "11-roll"), amounts={"pd": 6, "ed": 6})
    fight = duel(PUNCH, foe=fighter(mail, armour("Coat", 1), name="Orc"))
    fight, log = use(fight, PUNCH, "2", dice=real(to_hit=3, **{f"defense {mail.id}": rolled}))
    assert log[1].public == ""
    assert play.roll_damage(fight, thrown([4, 4, 3, 3])).fight["2"].status.stun == stun


def test_players_learn_nothing_of_an_npcs_power_but_that_it_failed():
    spell = ward(ROLLED, COSTS_END, spell=True)
    fight = on(fight_of(hero(), fighter(MAGIC_14, spell, name="Hag")))
    logs = [use(fight, spell, who="2", dice=real(required=each)).log for each in (4, 17)]
    assert [[line.public for line in log if line.public] for log in logs] == [
        ["Hag casts a spell."],
        ["Hag casts a spell. It fails."],
    ]
