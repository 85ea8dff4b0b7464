"""Odds while building and on the review."""

from builder.models import Campaign
from tests.cast import text_of
from tests.rules.making import buy, levels, mod
from tests.table import built

BARE = {"foe": "typed", "dcv": 3, "dmcv": 3, "pd": 0, "ed": 0, "resistant": 0, "mental": 0, "con": 10}


def odds(seat, character, **query):
    return text_of(seat.client.get(seat.url("odds", character), query))


def test_exact_odds_against_typed_figures(seat, character):
    """OCV 3 hits DCV 3 on 11-; 2d6 average 7 STUN and 2 BODY, and beat CON 10 on 3 throws of 36."""
    assert "Strike 2d6 Normal 62.5% 7 2 8.3%" in odds(seat, character, **BARE)
    assert "PD: Enter a whole number" in odds(seat, character, **BARE | {"pd": "lots"})


def test_a_player_is_offered_no_npc_and_learns_nothing_by_asking_for_one(seat, head, character, orc):
    Campaign.objects.update(sheets_shared=True)
    assert "Orc" not in odds(seat, character)
    assert odds(seat, character, foe=orc.pk) == odds(seat, character, foe=orc.pk + 99)
    assert "DCV 3, PD 10," in odds(head, character, foe=orc.pk)


def test_a_fellows_character_is_a_foe_only_where_sheets_are_shared(seat, character, fellow, campaign):
    rival = built(fellow, campaign, "Rival")
    assert "Rival" not in odds(seat, character, foe=rival.pk)
    Campaign.objects.update(sheets_shared=True)
    assert "Rival Hits STUN BODY Stuns" in odds(seat, character, foe=rival.pk)


def test_the_review_weighs_what_was_submitted(head, desk, editor, character):
    editor.do("submit")
    editor.set_values(STR=20)
    assert f"{head.url('odds', character)}?reviewed=1" in desk.get("review").content.decode()
    assert "Strike 2d6" in odds(head, character, reviewed=1)
    assert "Strike 4d6" in odds(head, character)


def test_too_many_dice_spoil_only_their_own_row(seat, player, campaign):
    shown = odds(seat, built(player, campaign, "Titan", buy("blast", levels=41)), **BARE)
    assert "at most 40 dice" in shown
    assert "Strike 2d6 Normal 62.5%" in shown


def test_a_spell_that_hits_on_9_and_is_cast_on_10_lands_18_8_percent_of_the_time(seat, player, campaign):
    bolt = buy("blast", name="Bolt", levels=2, modifiers=(mod("requires-a-roll", option="10-roll"),))
    assert "Bolt 2d6 Normal 18.8%" in odds(seat, built(player, campaign, "Mage", bolt), **BARE | {"dcv": 5})


def test_the_reader_picks_the_maneuver_the_levels_and_the_range(seat, player, campaign):
    hero = built(player, campaign, "Hero", buy("blast", name="Bolt", levels=2), levels(2, option="with-all-attacks"))
    assert "Strike 2d6 Normal 83.8%" in odds(seat, hero, **BARE)
    assert "Haymaker 7d6 Normal 62.5%" in odds(seat, hero, **BARE, maneuver="haymaker", levels_to="dc")
    assert "Bolt 2d6 Normal 37.5%" in odds(seat, hero, **BARE, levels_to="none", metres=16)
    assert "Range, m: Enter a whole number" in odds(seat, hero, **BARE, metres="far")
