"""What a character has bought, or carries, that changes a result at the table."""

from dataclasses import replace

import pytest

from rules import play
from rules.build import Adder
from rules.core.fields import RefusedError
from rules.core.time_chart import MINUTE
from rules.play import Condition, thrown
from rules.sheet import make_sheet
from tests.rules.making import CAMPAIGN, build_of, buy, mod, stat
from tests.rules.playing import falling, fight_of, fighter, on, rest, swing

ORC = fighter(name="Orc")
WARDED = fighter(name="Orc", negation={"energy": 3})


def hero(*abilities):
    return fighter(*abilities, initiative=20)


@pytest.mark.parametrize(("reduced", "dice"), [(1, 6), (3, 8), (5, 8)])
def test_reduced_negation_gives_back_classes_and_adds_none(reduced, dice):
    attack = hero(buy("blast", levels=8, adders=(Adder(key="reduced-negation", levels=reduced),))).attacks[-1]
    assert play.damage_against(attack, WARDED).dice == dice
    assert play.odds(attack, WARDED, locations=False).stun == dice * 3.5 - 2


def test_a_player_rolls_every_die_at_an_npc_and_only_those_that_negation_leaves_count():
    fight = swing(fight_of(hero(buy("blast", levels=5)), WARDED), "1", "2").fight
    assert play.damage_due(fight).dice == 5
    fight, (line,) = play.roll_damage(fight, thrown([6, 6, 4, 3, 1]), negation_die=falling(4, 3))
    assert line.public == "Orc is hit. 20 on 5d6 (6, 6, 4, 3, 1) is 20 STUN and 6 BODY."
    assert "Damage Negation leaves 7 on 2d6 (4, 3). Against 2 ED: 5 STUN and 0 BODY get through" in line.text
    assert fight["2"].status.stun == 15


def test_a_heros_damage_negation_comes_off_before_the_roll():
    fight = on(fight_of(replace(WARDED, name="Ayla", initiative=20), fighter(buy("blast", levels=5), name="Orc")))
    assert play.damage_due(swing(fight, "2", "1").fight).dice == 2


def bow(charges, *adders, **choices):
    return buy("blast", name="Bow", modifiers=(mod("charges", levels=charges, adders=adders),), **choices)


@pytest.mark.parametrize(
    ("power", "full", "clip"),
    [
        (bow(6), 6, 0),
        (bow(6, Adder(key="clips", levels=2)), 24, 6),
        (bow(12, Adder(key="clips", levels=2, label="8 clips")), 96, 12),
        (bow(1, quantity=3), 3, 0),
        (buy("compound-power", quantity=3, members=(bow(2),)), 6, 0),
    ],
)
def test_every_clip_and_every_copy_has_its_charges(power, full, clip):
    (charges,) = hero(power).charges.values()
    assert (charges.full, charges.clip) == (full, clip)


def test_the_log_says_when_a_clip_is_empty():
    fight, told = fight_of(hero(bow(2, Adder(key="clips", levels=1))), ORC), []
    for _ in range(4):
        fight, log = swing(fight, "1", "2", 18)
        told.append("has to reload" in log[-1].public)
        fight = on(fight, 2)
        for key in fight["1"].condition.unloaded:
            with pytest.raises(RefusedError, match="has to be reloaded"):
                swing(fight, "1", "2")
            fight = play.reload(fight, "1", key).fight
            assert fight["1"].left == 0
            fight = on(fight, 2)
    assert told == [False, True, False, False]
    with pytest.raises(RefusedError, match="no Charges left"):
        swing(fight, "1", "2")


def reserve(*modifiers):
    return buy(
        "endurance-reserve", name="Well", levels=10, members=(buy("reserve-recovery", levels=3, modifiers=modifiers),)
    )


def test_an_endurance_reserve_pays_for_a_power_and_recovers_after_segment_12():
    well = reserve()
    start = fight_of(hero(well, buy("blast", levels=12)), ORC)
    assert swing(start, "1", "2", 18).fight["1"].status.end == 14
    fight = swing(start, "1", "2", 18, reserve=well.id).fight
    assert (fight["1"].status.end, fight["1"].status.supplies) == (20, {well.id: 4})
    fight = swing(on(fight, 2), "1", "2", 18, reserve=well.id).fight
    assert fight["1"].status.supplies == {well.id: 1}
    with pytest.raises(RefusedError, match="takes 6 END, and Well has 1"):
        swing(on(fight, 2), "1", "2", reserve=well.id)


def test_the_end_for_str_is_never_a_reserves():
    """A 30-point claw costs 3 END, and STR 10 costs 2 at 1 for each 5."""
    well = reserve()
    who = hero(well, buy("killing-attack-hth", levels=2))
    now = swing(fight_of(who, ORC), "1", "2", reserve=well.id).fight["1"].status
    assert (now.supplies[well.id], now.end) == (7, 18)


@pytest.mark.parametrize(("well", "left"), [(reserve(), 10), (reserve(mod("limited-recovery")), 0)])
def test_a_rest_refills_a_reserve_unless_its_recovery_is_limited(well, left):
    who = hero(well)
    rested = rest(play.set_current(Condition(), who, well.id, 0), who, MINUTE)
    assert play.status(rested, who).supplies == {well.id: left}


@pytest.mark.parametrize(("kg", "carried", "penalty"), [(9, True, 0), (25, True, 2), (25, False, 0), (95, True, 5)])
def test_the_load_comes_off_dcv_and_every_roll_on_dex(kg, carried, penalty):
    """STR 10 lifts 100 kg. DCV goes no lower than 0."""
    pack = buy("custom-power", "equipment", name="Pack", weight_kg=kg, carried=carried)
    abilities = (pack, stat("dcv", 1), buy("stealth"), buy("deduction"), buy("martial-strike"))
    who, build = fighter(*abilities), build_of(*abilities)
    dcv = max(0, 4 - penalty)
    assert (who.dcv, who.attacks[-1].dcv, who.dex_roll) == (dcv, dcv + 2, 11 - penalty)
    rolls = {each.name: each.roll for each in play.rollables(make_sheet(build, CAMPAIGN))}
    assert [rolls[name] for name in ("DEX", "Stealth", "INT", "Deduction")] == [11 - penalty, 11 - penalty, 11, 11]


SHIELDED = fighter(
    buy("flash-defense", levels=3), buy("power-defense", levels=6), buy("mental-defense", levels=20), name="Orc"
)
HEARING = (Adder(key="hearing-group"),)


@pytest.mark.parametrize(
    ("power", "rolled", "taken"),
    [
        (buy("flash", levels=4), "5 Segments", " After Flash Defense that is 2 Segments without Sight."),
        (
            buy("flash", levels=4, adders=HEARING),
            "5 Segments",
            " After Flash Defense that is 2 Segments without Sight, 5 Segments without Hearing.",
        ),
        (buy("drain", levels=4), "16 points", " After Power Defense that is 10 points."),
        (
            buy("drain", levels=4, modifiers=(mod("armor-piercing", levels=1),)),
            "16 points",
            " After Power Defense that is 13 points.",
        ),
        (buy("mind-control", levels=4), "16 points", " After Mental Defense that is 0 points."),
        (buy("entangle", levels=3, adders=(Adder(key="additional-body", levels=1),)), "an Entangle of 5 BODY", ""),
    ],
)
def test_an_effect_shows_its_figure_and_only_the_gm_sees_it_past_an_npcs_defense(power, rolled, taken):
    fight = swing(fight_of(hero(power), SHIELDED), "1", "2").fight
    line = play.roll_damage(fight, thrown([6, 6, 3, 1])).log[0]
    assert line.public == f"Orc is hit. 16 on 4d6 (6, 6, 3, 1) is {rolled}."
    assert line.text.startswith(line.public + taken)


def test_a_player_learns_what_an_npcs_effect_does_to_a_hero_and_not_its_dice():
    fight = on(
        fight_of(
            replace(SHIELDED, name="Ayla", initiative=20), fighter(buy("drain", levels=2, subject="STR"), name="Hag")
        )
    )
    (line,) = play.roll_damage(swing(fight, "2", "1").fight, thrown([6, 4])).log
    assert line.public == "Ayla is hit. After Power Defense that is 4 points. Ayla's STR is at -4."


def test_a_mental_attack_is_logged_with_omcv_and_dmcv():
    who = hero(buy("mental-blast", levels=2))
    line = swing(fight_of(who, ORC), "1", "2", 9).log[0]
    assert line.text.endswith("9 with OMCV 3: hits DMCV 5 or less. DMCV is 3. A hit.")
