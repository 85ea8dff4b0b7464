"""Cards on a game night."""

import pytest

from builder.models.play import Table
from builder.operations.campaign_rules import change_rules
from builder.operations.play import cards
from rules import play
from tests.cast import text_of
from tests.table import Seat


@pytest.fixture
def night(head, seat, campaign):
    change_rules(campaign, {"cards": True})
    head.run("start-night", present=[seat.user.pk])


def holding(seat, rules, story="cavalry"):
    seat.do("pick", story=story, rules=rules)
    return f"{story}.{rules}"


def hand(seat):
    return [card.key for card in seat.scene.night.hands[str(seat.user.pk)].cards]


def test_cards_are_off_until_the_campaign_turns_them_on(head, seat):
    assert "Cards" not in head.sees()
    assert "does not play with cards" in head.refusal("table-run", "start-night", present=[seat.user.pk])


def test_both_ways_to_take_a_hand_and_nobody_sees_anothers(monkeypatch, head, seat, ayla, night):
    assert "Draw 4 and discard 2" in seat.sees()
    assert "Draw 3 and discard 2" in head.sees()
    gms = holding(head, "wake-up")
    # Each draws from a whole deck, so a real shuffle can give the player that card too.
    monkeypatch.setattr(cards, "shuffled", lambda deck: [card for card in deck if card.key != gms])
    seat.do("draw")
    drawn = hand(seat)
    assert "Choose 2" in seat.refusal("table-do", "discard", card=drawn[:1])
    seat.do("discard", card=drawn[:2])
    assert (hand(seat), hand(head)) == (drawn[2:], [gms])
    for viewer, own in ((seat, drawn[2:]), (head, [gms])):
        for board in (viewer.board(), viewer.board(ayla)):
            assert {card.key for card in play.new_deck() if card.key in board} == set(own)
    assert "not in your hand" in seat.refusal("table-do", "play-story", card=gms)


def test_a_card_that_another_holds_can_be_picked_and_both_keep_it(head, seat, night):
    card = holding(head, "success")
    assert holding(seat, "success") in hand(seat)
    seat.do("play-story", card=card)
    assert (hand(head), card in hand(seat)) == ([card], False)


def test_a_night_stored_with_a_shared_deck_still_opens(head, seat, night):
    stored = head.scene.table.stored_night | {"deck": [{"story": "cavalry", "rules": "success"}]}
    Table.objects.update(stored_night=stored)
    seat.do("draw")
    assert len(hand(seat)) == 4


def test_only_those_present_have_cards_until_they_are_dealt_in(head, signed_in, fellow, night):
    late = Seat(signed_in(fellow), fellow, head.campaign)
    assert "Only those present" in late.refusal("table-do", "draw")
    head.run("join-night", present=[fellow.pk])
    holding(late, "success")
    assert len(hand(late)) == 2


def test_a_story_effect_is_logged_under_the_gms_name_for_it(head, seat, ayla, night):
    assert "at most 60" in text_of(head.client.post(head.url("card-names"), {"cavalry": "x" * 61}))
    head.client.post(head.url("card-names"), {"cavalry": "The tide turns"})
    card = holding(seat, "success")
    seat.do("play-story", card=card, on=f"character:{ayla.pk}")
    assert "player plays “The tide turns” on Ayla." in head.sees()
    assert card not in hand(seat)


def test_a_player_cannot_find_an_npc_with_a_card(head, seat, orc, night):
    card = holding(seat, "wake-up")
    assert "Orc" not in seat.board()
    for do in ("play-story", "play-rules"):
        refusals = {seat.refusal("table-do", do, card=card, on=f"character:{pk}") for pk in (orc.pk, orc.pk + 99)}
        assert len(refusals) == 1
    head.do("play-story", card=head_card(head), on=f"character:{orc.pk}")
    assert "Orc" not in seat.board()


def head_card(head):
    head.do("draw")
    head.do("discard", card=hand(head)[:2])
    return hand(head)[0]


def test_i_can_do_this_lifts_the_next_roll_only(seat, head, ayla, night):
    seat.do("play-rules", card=holding(seat, "i-can-do-this"), on=f"character:{ayla.pk}")
    head.roll(ayla, "Perception", "10", secret="on")
    for needed in (14, 11):
        seat.roll(ayla, "INT", "10")
        assert f"10 against {needed}-" in seat.last.lines[0]


def test_success_turns_a_failed_roll_and_the_contest_with_it(seat, head, ayla, orc, night):
    card = holding(seat, "success")
    seat.roll(ayla, "INT", "5")
    assert "After the roll" in seat.refusal("table-do", "play-rules", card=card, on=f"roll:{seat.last.key}")
    seat.roll(ayla, "INT", "15")
    failed = seat.last.key
    head.roll(orc, "INT", "12", contest=f"resist:{failed}")
    assert "Orc wins the contest" in seat.sees()
    seat.do("play-rules", card=card, on=f"roll:{failed}")
    assert seat.last.public_lines[1:] == [
        "Ayla's roll succeeds, by the smallest margin.",
        "Ayla wins the contest with Orc.",
    ]


def test_kryptonite_comes_between_the_hit_and_the_damage(seat, head, night, fight):
    card = holding(seat, "kryptonite")
    assert "before its damage" in seat.refusal("table-do", "play-rules", card=card, on="attack:1", choice="dc")
    seat.attack("Ayla", "Orc")
    seat.do("play-rules", card=card, on="attack:1", choice="dc")
    assert "Roll damage: 10d6 Normal" in seat.sees()


def test_kryptonite_on_an_attack_from_the_sheet(seat, ayla, night):
    seat.roll(ayla, "Strike", "9")
    attack = seat.last.key
    seat.do("play-rules", card=holding(seat, "kryptonite"), on=f"roll:{attack}", choice="armor-piercing")
    seat.play(ayla, "damage", entry=attack)
    assert "Normal Damage, Armor Piercing" in seat.last.lines[0]


def test_missed_me_and_the_gm_overrules_it(seat, head, night, fight):
    card = holding(seat, "missed-me")
    head.do("next")
    head.attack("Orc", "Ayla")
    seat.do("play-rules", card=card, on="attack:2")
    played = seat.last.key
    assert "Orc misses Ayla" in head.sees()
    head.do("next")
    assert "Undo the later steps" in head.refusal("table-run", "overrule", entry=played)
    head.undo()
    head.run("overrule", entry=played)
    assert "Orc hits Ayla" in head.sees()
    assert card in hand(seat)
    assert "no longer be overruled" in head.refusal("table-run", "overrule", entry=played)


def test_get_up_gives_a_half_phase_at_once_but_not_to_a_foe(seat, head, night, fight):
    card = holding(seat, "get-up")
    head.do("next")
    assert "Choose what to play it on" in seat.refusal("table-do", "play-rules", card=card, on="combatant:2")
    seat.do("play-rules", card=card, on="combatant:1")
    assert "Ayla has a Half Phase from a card" in seat.sees()
    assert "Orc’s Phase" in seat.sees()


def test_wake_up_works_outside_a_fight(seat, ayla, night):
    seat.play(ayla, "adjust", how="lose", what="stun", amount=35)
    seat.do("play-rules", card=holding(seat, "wake-up"), on=f"character:{ayla.pk}")
    assert "Condition STUN 4 of 20" in seat.sees(ayla)


def test_ending_the_night_discards_what_is_left(seat, head, night):
    card = holding(seat, "success")
    head.run("end-night")
    assert "No game night" in seat.refusal("table-do", "play-story", card=card)
    head.run("start-night", present=[seat.user.pk])
    assert hand(seat) == []
