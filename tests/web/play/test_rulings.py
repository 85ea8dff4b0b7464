"""The GM says beforehand which attacks meet what names no kind of damage, so that no hit has to wait."""

import re

import pytest

from tests.rules.choosing import buy, mod
from tests.table import built, npc, to_hit

DARTS = buy("blast", mod("autofire", "5-shots"), name="Darts", levels=2)
SLOW = buy("blast", mod("autofire", "5-shots"), mod("extra-time", "extra-phase"), name="Hail", levels=2)


@pytest.fixture(autouse=True)
def cast(head, gm, player, campaign):
    built(player, campaign, "Hero", DARTS, SLOW, dex=10)
    npc(gm, campaign, "Wolf", buy("vulnerability", name="Insults"))
    npc(gm, campaign, "Dog")


def rulings(head):
    """What the GM's screen sends with Darts ticked."""
    asked = re.findall(r'name="asked"\s+value="([^"]+)"', head.board())
    return {"asked": asked, "met": [each for each in asked if DARTS.id in each]}


def test_a_hit_that_was_ruled_on_at_begin_looks_like_any_other(seat, head):
    head.add_to_fight(Hero=1, Wolf=2)
    assert len(rulings(head)["asked"]) == 3
    head.run("begin", **rulings(head))
    seat.do("attack", who=head.fighter("Hero").id, attack=DARTS.id, target=head.fighter("Wolf 2").id, **to_hit("9"))
    assert not re.search(r"Insults|\brule[sd]?\b|Which attacks", seat.sees())
    seat.do("damage", real="4 4", location="10")
    assert head.fighter("Wolf 2").condition.stun_lost == 12 - 2


def test_a_latecomer_is_ruled_on_unseen_and_only_by_the_gm(seat, head):
    head.add_to_fight(Hero=1, Dog=1)
    head.run("begin")
    head.add_to_fight(Wolf=1)
    seen = seat.board()
    assert seat.refusal("table-do", "rule-ahead", **rulings(head))
    head.run("rule-ahead", **rulings(head))
    assert (sorted(head.scene.fight.rulings.values()), seat.board()) == ([False, False, True], seen)


def test_an_older_screen_answers_only_what_it_asked(head):
    head.add_to_fight(Hero=1, Wolf=1)
    older = rulings(head)
    head.add_to_fight(Wolf=2)
    head.run("begin", **older)
    assert (len(head.scene.fight.rulings), len(rulings(head)["asked"])) == (3, 6)


def test_a_spray_that_took_extra_time_reads_real_dice_for_each_target(seat, head):
    head.add_to_fight(Hero=1, Dog=2)
    head.run("begin")
    dogs = [head.fighter(f"Dog {number}").id for number in "12"]
    hero = head.fighter("Hero").id
    seat.do("attack", who=hero, attack=SLOW.id, drawn_for=SLOW.id, shots=2, sprayed=2, target=dogs)
    head.run("go-to", turn=2, segment=6)
    fields = re.findall(
        r'name="(real-to-hit[^"]*)"', seat.board().partition('id="underway-')[2].partition("</form>")[0]
    )
    seat.do("finish", who=hero, **dict(zip(fields, ("5", "6"), strict=True)))
    pending = head.scene.fight.pending
    assert [each.check.rolled for each in (pending, *pending.others)] == [5, 6]
