"""Rolls from the sheet: a copy's, damage that waits, Skill Levels, and what the log says."""

from uuid import uuid4

from builder.models import Membership
from builder.operations.campaign_rules import change_rules
from tests.cast import text_of
from tests.rules.making import buy, mod
from tests.table import Seat, built


def test_a_copys_rolls_charge_the_copy(head, seat, orc):
    head.add_to_fight(Orc=2)
    head.run("begin")
    copy = head.fighter("Orc 2")
    assert f'{head.url("play", orc)}?copy={copy.id}">Its rolls' in head.board()
    address = f"{head.url('play-do', orc)}?copy={copy.id}"
    assert f'action="{address}"' in head.page(orc, copy=copy.id).content.decode()
    posted = {"do": "roll", "token": uuid4().hex, "real": "9", **head.button(orc, "Strike")}
    assert head.client.post(address, posted).status_code == 204
    assert [who.status.end for who in head.scene.fight.combatants] == [20, 18]
    assert head.scene.vitals == {}
    assert head.last.lines[0].startswith("Orc 2 rolls Strike")
    assert "Roll damage" in text_of(head.page(orc, copy=copy.id))
    assert "Roll damage" not in head.sees(orc)
    assert seat.page(orc, copy=copy.id).status_code == 404

    head.run("remove", who=copy.id)
    assert "no longer in the fight" in text_of(head.client.post(address, posted | {"token": "again"}))
    assert head.page(orc, copy=copy.id).status_code == 404


def test_damage_waits_through_other_rolls(seat, ayla):
    seat.roll(ayla, "Strike", "9")
    first = seat.last.key
    seat.roll(ayla, "DEX", "9")
    for _ in range(30):
        seat.do("dice")
    assert "Roll damage: 6d6 for Strike" in seat.sees(ayla)
    seat.roll(ayla, "Strike", "8")
    assert "Damage not rolled for earlier attacks" in seat.sees(ayla)
    for key in (seat.last.key, first):
        seat.play(ayla, "damage", entry=key, real="654421", location="10")
    assert "Roll damage" not in seat.sees(ayla)


def test_an_attack_that_missed_is_put_away(seat, ayla):
    seat.roll(ayla, "Strike", "16")
    attack = seat.last.key
    seat.play(ayla, "no-damage", entry=attack)
    assert "Roll damage" not in seat.sees(ayla)
    assert "no damage left" in seat.refusal("play-do", "damage", ayla, entry=attack)


def test_skill_levels_go_to_the_rolls_that_they_cover(seat, player, campaign):
    agile = buy("skill-levels", option="with-all-agility-skills", levels=2)
    wren = built(player, campaign, "Wren", buy("climbing"), buy("deduction"), agile)
    assert "Climbing +2 with levels 11-" in seat.sees(wren)
    for skill, chosen, needs in (("Climbing", [agile.id], 13), ("Climbing", [], 11), ("Deduction", [agile.id], 11)):
        seat.roll(wren, skill, "9", levels=chosen)
        assert f"9 against {needs}-" in seat.last.lines[0]


def test_the_log_shows_the_modifier(seat, ayla):
    seat.roll(ayla, "DEX", "9", modifier="-2")
    assert seat.last.lines[0] == "Ayla rolls DEX, 9 against 11-: made by 2 (counting a modifier of -2)."


def test_rolling_high_the_higher_total_wins_a_contest(seat, player, campaign, ayla):
    change_rules(campaign, {"roll_high": True})
    wren = built(player, campaign, "Wren", buy("climbing"))
    seat.roll(wren, "Climbing", "11")
    seat.roll(ayla, "DEX", "11", contest=f"act:{seat.last.key}")
    assert "11 + 7 = 18" in seat.last.lines[0]
    assert "Ayla wins the contest with Wren, 18 to 16." in seat.last.lines

    seat.roll(ayla, "DEX", "11")
    seat.roll(wren, "Climbing", "11", contest=f"act:{seat.last.key}")
    assert "Ayla wins the contest with Wren, 18 to 16 (in a contest, a Characteristic adds 3 more)." in seat.last.lines


def test_a_second_gm_is_no_player_for_cards(signed_in, head, seat, stranger, campaign):
    Membership.objects.create(campaign=campaign, user=stranger, is_gm=True)
    change_rules(campaign, {"cards": True})
    assert f'id="present-{stranger.pk}"' not in head.board()
    head.run("start-night", present=[seat.user.pk, stranger.pk])
    sizes = {person: hand.size for person, hand in head.scene.night.hands.items()}
    assert sizes == {str(head.user.pk): 1, str(seat.user.pk): 2}
    assert "holds the GM’s cards" in Seat(signed_in(stranger), stranger, campaign).sees()


def test_an_attack_whose_required_roll_fails_is_paid_for_and_rolls_nothing_more(seat, player, campaign, monkeypatch):
    bolt = buy("blast", name="Bolt", levels=6, modifiers=(mod("requires-a-roll", option="11-roll"),))
    mage = built(player, campaign, "Mage", bolt)
    monkeypatch.setattr("builder.operations.play.attacking.die", lambda: 5)
    seat.play(mage, "roll", attack=bolt.id)
    assert seat.last.lines == ["Mage uses Bolt for 3 END, rolling 15 against 11-: missed by 4. It fails."]
    assert seat.last.faces == [5, 5, 5]
    assert "END 17 of 20" in seat.sees(mage)
