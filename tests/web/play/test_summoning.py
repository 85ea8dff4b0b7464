"""Summon and Duplication. EGO 15 is owed 5 tasks by a Loyal creature, and 13- with 20 Active Points is 11-."""

import pytest

from builder.models import Character
from builder.operations.campaign_rules import change_rules
from builder.operations.play import steps
from tests.riding import keeper, perk, row, sheet
from tests.rules.casting import MAGIC_14, ROLLED
from tests.rules.choosing import add, mod
from tests.rules.making import buy
from tests.table import built


def summon(*details, levels=100):
    return buy("summon", *details, id="summon", name="Call", levels=levels)


@pytest.fixture
def wizard(player, campaign):
    power = summon(add("number-of-beings", levels=1), mod("amicable", "loyal"))
    return keeper(player, campaign, sheet("Wizard", dex=10, ego=5, end=80), (power, sheet("Wolf")))


@pytest.fixture
def casting(head, seat, wizard, orc):
    head.add_to_fight(Wizard=1, Orc=1)
    head.run("begin")
    seat.play(wizard, "use", power="summon")


def names(seat):
    return [who.name for who in seat.scene.fight.combatants]


def test_the_number_paid_for_arrive_stunned_and_owe_tasks(head, seat, wizard, casting):
    assert names(head) == ["Orc", "Wizard", "Wolf 1", "Wolf 2"]
    wolf = head.fighter("Wolf 2")
    assert wolf.status.stunned
    assert seat.scene.owns(wolf)
    assert "Wolf ×2 owe 5 tasks" in seat.sees(wizard)
    seat.play(wizard, "spend-task", key=1)
    assert "owe 4 tasks" in seat.sees(wizard)
    assert "Wolf 1" in seat.client.get(seat.url("play", row(wizard, "Wolf")), follow=True).content.decode()


def test_they_are_dismissed_and_undo_brings_them_back_as_they_were(head, seat, wizard, casting):
    head.run("adjust", who=head.fighter("Wolf 1").id, how="lose", what="body", amount=3)
    seat.play(wizard, "dismiss", key=1)
    assert names(head) == ["Orc", "Wizard"]
    assert "already gone" in seat.refusal("play-do", "dismiss", wizard, key=1)
    head.undo()
    assert (names(head)[2:], head.fighter("Wolf 1").status.body) == (["Wolf 1", "Wolf 2"], 7)
    head.undo()
    head.undo()
    assert (names(head), head.fighter("Wizard").condition.called) == (["Orc", "Wizard"], ())


def test_a_second_casting_brings_fresh_ones(head, seat, wizard, casting):
    head.run("adjust", who=head.fighter("Wolf 1").id, how="lose", what="body", amount=3)
    seat.play(wizard, "use", power="summon")
    assert (names(head)[2:], head.fighter("Wolf 1").status.body) == (["Wolf 1", "Wolf 2"], 10)


def test_those_summoned_beforehand_come_to_the_fight_ready(head, seat, wizard):
    assert "comes into play when Wizard uses" in seat.sees(row(wizard, "Wolf"))
    seat.play(wizard, "use", power="summon")
    head.add_to_fight(Wizard=1)
    assert (names(head), head.fighter("Wolf 1").status.stunned) == (["Wizard", "Wolf 1", "Wolf 2"], False)


def test_one_that_is_not_amicable_takes_a_contest_that_gets_harder(seat, player, campaign, monkeypatch):
    monkeypatch.setattr(steps, "die", lambda: 4)  # the imp rolls 12 against 11-
    binder = keeper(player, campaign, sheet("Binder", ego=10), (summon(), sheet("Imp")))
    seat.play(binder, "use", power="summon")
    assert "no more tasks" in seat.refusal("play-do", "spend-task", binder, key=1)
    seat.play(binder, "contest-wills", key=1, **{"real-contest": "14"})
    assert "14 against 11-" in seat.last.lines[0]
    assert "Imp does not obey" in seat.last.lines[0]
    seat.play(binder, "contest-wills", key=1, **{"real-contest": "9"})
    assert "9 against 10-" in seat.last.lines[0]
    assert "owed 4 tasks (EGO 20 ÷ 5)" in seat.last.lines[0]


def test_an_expanded_class_offers_a_choice(head, seat, player, campaign):
    power = summon(mod("expanded-class-of-beings"))
    caller = keeper(player, campaign, sheet("Caller"), (power, sheet("Wolf"), sheet("Bear")))
    assert "Choose again" in seat.refusal("play-do", "use", caller, power="summon", sheet="whale")
    seat.play(caller, "use", power="summon", sheet="bear")
    head.add_to_fight(Caller=1)
    assert names(head) == ["Caller", "Bear"]


def test_one_with_no_sheet_is_narrated(head, seat, player, campaign):
    caller = built(player, campaign, "Caller", summon())
    seat.play(caller, "use", power="summon", words="Rats")
    assert "“Rats”" in " ".join(seat.last.lines)


def test_each_copy_of_an_npc_summons_its_own_which_go_with_it(head, gm, campaign):
    keeper(gm, campaign, sheet("Shaman"), (summon(), sheet("Rat")), kind=Character.Kind.NPC)
    head.add_to_fight(Shaman=2)
    head.run("begin")
    for name in ("Shaman 1", "Shaman 2"):
        head.do("use", who=head.fighter(name).id, power="summon")
        head.do("half", who=head.fighter(name).id)
    assert [(who.name, who.side) for who in head.scene.fight.combatants[2:]] == [("Rat", "foe"), ("Rat 2", "foe")]
    head.run("remove", who=head.fighter("Shaman 1").id)
    assert names(head) == ["Shaman 2", "Rat 2"]


@pytest.mark.parametrize(("details", "stun"), [((), 14), ((mod("no-averaging"),), 10)])
def test_duplicates_come_one_to_a_half_phase_and_recombine(head, seat, player, campaign, details, stun):
    twin = keeper(player, campaign, sheet("Twin", dex=10), (perk("duplication", 50, 2, *details), sheet("Echo")))
    seat.play(twin, "adjust", how="lose", what="stun", amount=4)
    head.add_to_fight(Twin=1)
    head.run("begin")
    seat.play(twin, "use", power="duplication")
    assert names(head) == ["Twin", "Echo 1"]
    seat.play(twin, "use", power="duplication")
    assert (head.fighter("Echo 2").status.stun, head.fighter("Echo 2").status.stunned) == (16, False)
    head.run("adjust", who=head.fighter("Echo 2").id, how="lose", what="stun", amount=6)
    assert "Phase is over" in seat.refusal("table-do", "recombine", who=head.fighter("Twin").id, key="duplication")
    head.run("end")
    assert "are out" in seat.refusal("play-do", "use", twin, power="duplication")
    seat.play(twin, "recombine", key="duplication")
    assert f"STUN {stun} of 20" in seat.sees(twin)  # 4, 4 and 10 lost
    assert "Echo 1" not in seat.sees(twin).partition("Dice")[0]


def test_rapid_duplication_brings_two_to_a_half_phase(head, seat, player, campaign):
    power = perk("duplication", 50, 4, mod("rapid-duplication", levels=1))
    twin = keeper(player, campaign, sheet("Twin", dex=10), (power, sheet("Echo")))
    head.add_to_fight(Twin=1)
    head.run("begin")
    seat.play(twin, "use", power="duplication")
    assert (names(head), head.fighter("Twin").left) == (["Twin", "Echo 1", "Echo 2"], 1)


@pytest.mark.parametrize(
    ("details", "left", "dcv"),
    [
        ((), 0, 3),
        ((add("easy-recombination-half-phase-action-half-dcv"),), 1, 3),
        ((add("easy-recombination-zero-phase-action-full-dcv"),), 2, 6),
    ],
)
def test_recombining_takes_time_and_halves_dcv(head, seat, player, campaign, details, left, dcv):
    twin = keeper(player, campaign, sheet("Twin", dex=10, dcv=3), (perk("duplication", 50, 1, *details), sheet("Echo")))
    seat.play(twin, "use", power="duplication")
    head.add_to_fight(Twin=1)
    head.run("begin")
    seat.play(twin, "recombine", key="duplication")
    who = head.fighter("Twin")
    assert (names(head), who.left, who.stance.dcv_from(who.figures.dcv)) == (["Twin"], left, dcv)


def test_the_charges_that_a_duplicate_spends_stay_spent(head, seat, player, campaign):
    wings = buy("flight", mod("charges"), id="wings", levels=10)
    twin = keeper(player, campaign, sheet("Twin", wings), (perk("duplication"), sheet("Echo", wings, dex=10)))
    seat.play(twin, "use", power="duplication")
    head.add_to_fight(Twin=1)
    head.run("begin")
    seat.do("use", who=head.fighter("Echo").id, power="wings")
    head.run("end")
    seat.play(twin, "recombine", key="duplication")
    assert seat.scene.combatant(twin).condition.charges_used == {"wings": 1}


def test_one_that_travels_joins_unstunned_when_the_gm_adds_it(head, seat, player, campaign):
    caller = keeper(player, campaign, sheet("Caller"), (summon(mod("arrives-under-own-power")), sheet("Wolf")))
    head.add_to_fight(Caller=1)
    head.run("begin")
    seat.play(caller, "use", power="summon")
    assert names(head) == ["Caller"]
    (wolf,) = head.scene.called()
    assert f'name="alone" value="{wolf.ref}"' in head.board()
    head.run("add", alone=wolf.ref)
    assert not head.fighter("Wolf").status.stunned


@pytest.mark.parametrize(
    ("card", "rolled", "before", "after"),
    [("success", "17", ["Mage"], ["Mage", "Wolf"]), ("missed-me", "6", ["Mage", "Wolf"], ["Mage"])],
)
def test_a_card_reverses_a_summon_until_it_is_overruled(head, seat, player, campaign, card, rolled, before, after):
    change_rules(campaign, {"cards": True})
    mage = keeper(player, campaign, sheet("Mage", MAGIC_14), (summon(ROLLED, levels=50), sheet("Wolf")))
    head.run("start-night", present=[player.pk])
    seat.do("pick", story="cavalry", rules=card)
    head.add_to_fight(Mage=1)
    head.run("begin")
    seat.play(mage, "use", power="summon", **{"real-required": rolled})
    assert names(head) == before
    seat.do("play-rules", card=f"cavalry.{card}", on="open-roll:1")
    assert names(head) == after
    head.run("overrule", entry=head.last.key)
    assert names(head) == before


def test_an_npcs_pack_is_a_mob_with_one_next(head, gm, campaign):
    pack = perk("follower", 50, 4), sheet("Hound", dex=10)
    keeper(gm, campaign, sheet("Huntsman"), pack, kind=Character.Kind.NPC)
    head.add_to_fight(Huntsman=1)
    head.run("begin")
    assert head.scene.fight.current == head.fighter("Hound 1").id
    head.do("next")
    assert head.scene.fight.current == head.fighter("Huntsman").id
