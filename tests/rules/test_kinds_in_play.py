"""Vehicles, bases, computers and automata in a fight."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules import play
from rules.core.fields import RefusedError
from rules.effects.attacks.choice import AttackChoice
from rules.effects.attacks.chosen import chosen_attack
from rules.effects.attacks.options import maneuvers_for
from rules.play.actions import check_able
from rules.play.choosing import attack_of
from rules.play.explaining import figures_now
from rules.play.lasting.entangle import Entangle
from rules.sheet import make_sheet
from tests.rules.casting import chips, real
from tests.rules.making import CAMPAIGN, buy, mod
from tests.rules.playing import falling, fight_of, fighter
from tests.rules.striking import brawl, choice_of, damage, lost, said, strike
from tests.rules.test_sheet_kinds import build_of

AXE = buy("killing-attack-hth", levels=2, name="Axe", modifiers=(mod("no-str-bonus"),))


def thing(kind, *abilities, **levels):
    build = build_of(kind, *abilities, **levels)
    return play.fighter_of(make_sheet(build, CAMPAIGN), build)


def test_attackers_gain_ocv_for_its_size():
    """OCV 3 and +4 for Size 6 hit DCV 3 on 15-."""
    wagon = thing("vehicle", size=6)
    fight = brawl(foes=[wagon], ocv=3)
    assert [strike(fight, rolled=each).fight.pending.check.success for each in (15, 16)] == [True, False]
    assert play.odds(fighter().attacks[0], wagon).to_hit == Fraction(206, 216)


def test_size_does_not_help_to_hit_a_spot():
    ball = fighter(buy("blast", levels=4, modifiers=(mod("area-of-effect", option="radius", levels=4),))).attacks[-1]
    assert play.odds(ball, thing("base", size=9)).to_hit == play.odds(ball, fighter()).to_hit


def test_it_loses_body_past_resistant_defense_wherever_it_is_hit():
    hit = strike(brawl(AXE, foes=[thing("vehicle", size=6, pd=2)]), "Axe").fight
    step = play.roll_damage(hit, play.thrown([5, 5]), 3)
    assert (lost(step.fight, "2"), step.fight["2"].status.states) == ((0, 6), ())
    assert "Head" not in said(step)
    assert "leaving BODY 10." in said(step)


@pytest.mark.parametrize("kind", ["vehicle", "automaton"])
def test_it_is_destroyed_at_0_body(kind):
    hit = strike(brawl(AXE, foes=[thing(kind)]), "Axe").fight
    assert damage(hit, 6, 6, location=10)["2"].status.states == ("destroyed",)


def test_a_base_is_never_knocked_back():
    hit = strike(brawl(AXE, foes=[thing("base", body=30)]), "Axe").fight
    step = play.roll_damage(hit, play.thrown([6, 6]), 10, knockback_die=falling(1, 1, 1))
    assert "is not knocked back" in said(step)


@pytest.mark.parametrize(
    ("kind", "attack", "why"),
    [
        ("automaton", buy("mental-blast", levels=2, name="It"), "no mind"),
        ("ai", buy("blast", levels=2, name="It"), "no body"),
    ],
)
def test_what_it_lacks_cannot_be_hurt(kind, attack, why):
    fight = brawl(attack, foes=[thing(kind)])
    step = play.roll_damage(strike(fight, "It", rolled=5).fight, play.thrown([6, 6]))
    assert (lost(step.fight, "2"), step.fight["2"].status.states) == ((0, 0), ())
    assert why in said(step)
    assert play.odds(fight["1"].fighter.attacks[-1], thing(kind)).stun == 0


def test_no_hit_locations_multiplies_no_body():
    blob = fighter(buy("no-hit-locations"), body=50)
    assert lost(damage(strike(brawl(AXE, foes=[blob]), "Axe").fight, 3, 3, location=3), "2")[1] == 6


def test_its_powers_draw_end_only_from_a_reserve():
    reserve = buy("endurance-reserve", levels=20)
    keep = replace(thing("base", buy("blast", levels=8, name="Beacon"), reserve), initiative=20)
    fight = fight_of(keep, fighter(name="Orc"))
    with pytest.raises(RefusedError, match="only from an Endurance Reserve"):
        strike(fight, "Beacon")
    assert strike(fight, "Beacon", use={"reserve": reserve.id}).fight["1"].status.supplies == {reserve.id: 16}


def test_its_figures_are_those_that_it_has_and_cargo_does_not_slow_it():
    cargo = buy("custom-power", "equipment", weight_kg=Fraction(90))
    fight = fight_of(thing("vehicle", cargo), replace(fighter(), initiative=1))
    assert {each.name: each.value for each in figures_now(fight["1"])} == {
        "STR": 10,
        "DEX": 10,
        "OCV": 3,
        "DCV": 3,
        "SPD": 2,
        "Ground Movement": 12,
        "Swimming": 4,
        **dict.fromkeys(("PD", "ED"), 2),
    }


def test_a_placed_shot_gains_nothing_against_no_hit_locations():
    golem = thing("automaton", buy("no-hit-locations"))
    aimed = strike(brawl(AXE, foes=[golem], ocv=11), "Axe", aim="Head").fight
    plain = strike(brawl(AXE, foes=[golem], ocv=3), "Axe").fight
    assert (aimed.pending.attack.aim, aimed.pending.check.number) == (None, 3)
    head_shot = attack_of(aimed["1"], choice_of(aimed["1"], "Axe", aim="Head"))
    assert play.odds(head_shot, golem) == play.odds(plain.pending.attack, golem)


@pytest.mark.parametrize(
    ("kind", "tripped", "grabbed"), [("automaton", 1, 1), ("vehicle", 0, 1), ("base", 0, 0), ("computer", 0, 0)]
)
def test_what_can_be_tripped_or_grabbed(kind, tripped, grabbed):
    hits = (strike(brawl(foes=[thing(kind)]), "Strike", each, rolled=5).fight for each in ("Trip", "Grab"))
    assert [len(chips(play.apply_maneuver(each, real()).fight["2"])) for each in hits] == [tripped, grabbed]


@pytest.mark.parametrize("kind", ["vehicle", "base", "computer"])
def test_only_a_creature_dives_for_cover(kind):
    with pytest.raises(RefusedError, match="cannot dive"):
        play.dive_for_cover(brawl(foes=[thing(kind)]), "2", 1, real(dive=5))


def test_what_has_no_end_cannot_push():
    with pytest.raises(RefusedError, match="Pushing is no choice"):
        strike(fight_of(thing("vehicle", dex=10), fighter()), "Ram", push=5)


def test_a_destroyed_thing_is_not_called_dead():
    hit = strike(brawl(AXE, foes=[thing("automaton")]), "Axe").fight
    wreck = damage(hit, 6, 6, location=10)["2"]
    for refused in (lambda: check_able(wreck), lambda: play.recover(wreck.condition, wreck.fighter)):
        with pytest.raises(RefusedError, match="is destroyed"):
            refused()


def test_a_vehicle_rams_and_dodges_for_no_end_and_has_no_other_maneuver():
    cart = thing("vehicle")
    arsenal, attacker = cart.arsenal, cart.attacker
    ram = AttackChoice(attack=arsenal.bare_hands.attack.id)
    offered = maneuvers_for(arsenal, attacker, ram)
    assert list(offered.values()) == ["Strike", "Dodge", "Move By", "Move Through"]
    assert {chosen_attack(arsenal, attacker, replace(ram, maneuver=key)).end for key in offered} == {0}
    with pytest.raises(RefusedError, match="no such maneuver"):
        chosen_attack(arsenal, attacker, replace(ram, maneuver="grab"))


def test_a_base_only_fires_its_weapons():
    keep = thing("base", buy("blast", levels=4))
    shot = AttackChoice(attack=keep.attacks[-1].id)
    assert list(maneuvers_for(keep.arsenal, keep.attacker, shot)) == ["strike"]


@pytest.mark.parametrize("abilities", [(), (buy("blast", levels=9, modifiers=(mod("charges", levels=4),)),)])
@pytest.mark.parametrize(("kind", "lacks"), [("base", "STR"), ("computer", "STR"), ("vehicle", "EGO")])
def test_it_cannot_break_an_entangle_with_a_characteristic_that_it_lacks(kind, lacks, abilities):
    who = play.Combatant(id="1", ref="", side="foe", fighter=thing(kind, *abilities))
    bound = play.gathering(who.under(Entangle(body=3, against_ego=lacks == "EGO")))
    with pytest.raises(RefusedError, match=f"has no {lacks} to break free with"):
        play.break_out(bound, "1", play.Roller(lambda: 4))
