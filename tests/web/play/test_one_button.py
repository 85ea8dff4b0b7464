"""A compound Power's one button, Extra Time from the sheet, and cards on a casting roll."""

import re

import pytest

from builder.operations.campaign_rules import change_rules
from builder.operations.play import cards
from builder.queries import roster
from rules.play import Card
from tests.rules.casting import COSTS_END, MAGIC_14, ROLLED, ward
from tests.rules.choosing import buy, mod
from tests.table import built

BLAST = buy("blast", levels=4)
STORM = buy("compound-power", BLAST, buy("flash", levels=2), ward(COSTS_END, name=""), ROLLED, name="Storm", spell=True)
SLOW = buy("blast", mod("extra-time", "1-minute"), name="Doom", levels=4)


@pytest.fixture
def mage(player, campaign):
    return built(player, campaign, "Mage", MAGIC_14, STORM, SLOW, dex=10)


def buttons(page, name):
    return sum(name in each for each in re.findall(r"<button.*?</button>", page, re.DOTALL))


def test_two_attacks_and_a_ward_have_one_button_in_a_fight(seat, head, mage, orc):
    head.add_to_fight(Mage=1, Orc=1)
    head.run("begin")
    assert buttons(seat.board(), "Cast Storm") == 1


def test_from_the_sheet_that_button_raises_the_ward_too(seat, mage):
    assert buttons(seat.board(mage).partition('id="rolls"')[2], "Cast Storm") == 1
    assert 'id="powers"' not in seat.board(mage)
    seat.roll(mage, "Storm", real="9", **{"real-required": "4"})
    assert "Switch off Storm" in seat.sees(mage)
    assert "Roll damage" in seat.sees(mage)


def test_extra_time_passes_before_an_attack_from_the_sheet(seat, mage):
    seat.play(mage, "adjust", how="set", what="stun", amount=1)
    seat.roll(mage, "Doom", real="9")
    assert "That takes 1 minute." in seat.last.lines
    assert "STUN 20 of 20" in seat.sees(mage)


def test_in_a_fight_extra_time_cannot_be_skipped_from_the_sheet(seat, head, mage, orc):
    head.add_to_fight(Mage=1, Orc=1)
    head.run("begin")
    assert "takes time" in seat.refusal("play-do", "roll", mage, attack=SLOW.id)


def test_a_failed_casting_roll_is_offered_to_success_alone(seat, head, mage, orc):
    head.add_to_fight(Mage=1, Orc=1)
    head.run("begin")
    seat.do("attack", who="1", attack=BLAST.id, target="2", **{"real-required": "17"})
    offered = [
        [each.label for each in cards.targets(seat.scene, Card("cavalry", key))] for key in ("success", "missed-me")
    ]
    assert offered == [["Mage's roll for a Power"], []]


def test_a_sheet_with_a_power_on_is_not_priced_again_until_it_changes(seat, mage, monkeypatch):
    seat.roll(mage, "Storm", real="9", **{"real-required": "4"})
    monkeypatch.delattr(roster, "all_played")
    assert seat.scene.vitals[str(mage.pk)].condition.on


def test_success_is_played_on_a_casting_roll_and_the_gm_can_overrule_it(seat, head, campaign, mage, orc):
    change_rules(campaign, {"cards": True})
    head.run("start-night", present=[seat.user.pk])
    seat.do("pick", story="cavalry", rules="success")
    head.add_to_fight(Mage=1, Orc=1)
    head.run("begin")
    seat.do("attack", who="1", attack=BLAST.id, target="2", **{"real-required": "17"})
    failed = head.scene.fight
    seat.do("play-rules", card="cavalry.success", on="open-roll:1")
    assert [power.name for _, power in seat.fighter("Mage").running] == ["Storm"]
    head.run("overrule", entry=head.last.key)
    assert head.scene.fight == failed
