"""Making an encounter, checking it and printing it."""

import io
import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pypdf import PdfReader

from builder.models import Character
from builder.operations.campaigns import create_campaign
from builder.operations.library import revise
from builder.presenters.encounters import trials
from rules.encounters import results
from tests.cast import Editor, text_of
from tests.encounters import Prepared
from tests.table import built, npc
from tests.test_pdf import has, tight


@pytest.fixture
def few_trials(monkeypatch):
    monkeypatch.setattr(results, "MOST_TRIALS", 12)
    monkeypatch.setattr(trials, "_EFFORT_IN_A_REQUEST", 1)


def listed(prepared):
    return [str(row) for row in prepared.stored.npcs.all()]


def printed(response):
    return tight("".join(page.extract_text() for page in PdfReader(io.BytesIO(response.content)).pages))


def test_foes_are_counted_and_a_press_sent_twice_lands_once(ambush, orc):
    for token in ("a", "a", "b"):
        ambush.add(orc, 2, token=token)
    assert listed(ambush) == ["Orc × 4"]
    row = ambush.stored.npcs.get().pk
    ambush.post("count", row=row, count=5, shown=4)
    assert listed(ambush) == ["Orc × 5"]
    assert "at most 100" in ambush.add(orc, 96)
    assert "at most 100" in ambush.post("count", row=row, count=101, shown=5)
    ambush.post("count", row=row, count=0, shown=5)
    assert "has just been removed" in ambush.post("count", row=row, count=6, shown=5)
    assert listed(ambush) == []


def test_only_this_campaigns_npcs_and_heroes_can_be_named(ambush, gm, ayla, campaign):
    elsewhere = create_campaign(gm, "Elsewhere", campaign.rules)
    for other in (npc(gm, elsewhere, "Imp"), ayla):
        assert "Choose again" in ambush.add(other)
    assert "no longer in the campaign" in ambush.post("present", who=built(gm, elsewhere, "Bo").pk)
    assert ambush.client.get(reverse("encounter", args=[elsewhere.pk, ambush.pk])).status_code == 404
    assert listed(ambush) == []


def test_a_creature_becomes_one_npc_until_that_is_changed(ambush, head, campaign):
    second, third = (Prepared(head.client, campaign, name) for name in ("Second", "Third"))
    ambush.add("creature-goblin", 3)
    second.add("creature-goblin", 2)
    Editor(head.client, Character.objects.get(kind=Character.Kind.NPC)).set_values(STR=30)
    third.add("creature-goblin")
    third.add("creature-goblin")
    assert [listed(each) for each in (ambush, second, third)] == [["Goblin × 3"], ["Goblin × 2"], ["Goblin 2 × 2"]]


def test_the_tables_go_both_ways_and_follow_a_change_to_an_npc(ambush, head, ayla, orc):
    head.run("options")
    ambush.add(orc, 2)
    page = ambush.sees()
    # 6d6 average 21, less PD 10, and only an 18 misses. The orc has 777 STUN.
    assert "71 Phases >99% to hit, 11 STUN Strike, 6d6 Normal" in page
    assert "7 Phases 63% to hit, 5 STUN Strike, 2d6 Normal" in page
    Editor(head.client, orc).set_values(PD=40, STR=20)
    page = ambush.sees()
    assert "Nobody can hurt Orc." in page
    assert "Orc Stuns Ayla in one blow." in page


def test_a_hero_can_be_left_out_and_a_new_one_is_in(ambush, player, campaign, ayla, orc):
    ambush.add(orc)
    assert "Once it has a hero and a foe" in ambush.post("present", who=ayla.pk)
    built(player, campaign, "Bram")
    assert ("Bram SPD 2" in ambush.sees(), "Ayla SPD 2" in ambush.sees()) == (True, False)
    assert "Ayla SPD 2" in ambush.post("present", who=ayla.pk, present="")


def test_a_deleted_npc_is_marked_stops_the_start_and_returns_when_brought_back(ambush, head, ayla, orc):
    ambush.add(orc, 2)
    head.client.post(reverse("delete", args=[orc.pk]))
    assert "Orc Deleted or taken out" in ambush.sees()
    assert "Orc is no longer in the campaign" in ambush.start()
    has(printed(head.client.get(ambush.url("encounter-pdf"))), "No longer in the campaign Orc × 2")
    head.client.post(reverse("bring-back", args=[orc.pk]))
    assert "Orc × 2 DCV 3" in ambush.sees()


def test_a_second_gm_is_shown_what_was_saved_meanwhile_and_loses_nothing(ambush):
    ambush.describe("300 silver", "longsword", notes="In the reeds.", experience=2)
    page = ambush.describe(notes="On the bridge.", version=0)
    assert all(text in page for text in ("yours is not saved yet", "In the reeds.", "On the bridge."))
    saved = ambush.stored
    assert (saved.notes, str(saved.treasure), saved.experience) == ("In the reeds.", "300 silver, Longsword", 2)
    ambush.describe(notes="On the bridge.")
    assert ambush.stored.notes == "On the bridge."


def test_treasure_whose_item_is_no_longer_equipment_outlasts_a_change_to_the_notes(ambush, campaign):
    ambush.describe("", "longsword")
    revise(campaign.library.get(ref="longsword"), lambda item: replace(item, kind="spell"))
    page = ambush.client.get(ambush.url("encounter-details")).content.decode()
    ambush.describe("", *re.findall(r'<option value="([^"]+)" selected', page), notes="In the reeds.")
    assert (ambush.stored.notes, str(ambush.stored.treasure)) == ("In the reeds.", "Longsword")


def test_bad_coins_keep_the_notes_on_the_page(ambush):
    assert "Under the arch." in ambush.describe("a heap", notes="Under the arch.")
    assert ambush.stored.notes == ""


def test_trying_it_shows_progress_writes_nothing_and_is_the_same_however_it_is_cut_up(
    ambush, ayla, gm, campaign, few_trials, monkeypatch
):
    ambush.add(npc(gm, campaign, "Imp", str_=10), 2)
    with CaptureQueriesContext(connection) as queries:
        assert "1 fight played" in ambush.try_some()[0]
    # On PostgreSQL, the lock for heavy work also SETs how long its session may be silent.
    assert {each["sql"].split()[0] for each in queries} - {"SET"} == {"SELECT"}
    in_slices = ambush.try_it()
    assert "Of 12 fights, with seed 1" in in_slices
    monkeypatch.setattr(trials, "_EFFORT_IN_A_REQUEST", 10_000)
    assert ambush.try_it() == in_slices


def test_trying_begins_again_if_anyone_changes_meanwhile(ambush, head, ayla, orc, few_trials):
    ambush.add(orc)
    _, so_far = ambush.try_some()
    assert "2 fights played" in ambush.try_some(so_far=so_far)[0]
    assert "1 fight played" in ambush.try_some(so_far=so_far, seed=2)[0]
    Editor(head.client, orc).set_values(STR=20)
    assert "1 fight played" in ambush.try_some(so_far=so_far)[0]
    assert "whole number" in ambush.try_it(seed="x")


def test_an_encounter_and_ticked_npcs_are_printed(ambush, head, gm, campaign, ayla, orc):
    imp = npc(gm, campaign, "Imp")
    ambush.add(orc, 2)
    ambush.describe("300 silver", notes="In the reeds.", experience=2)
    text = printed(head.client.get(ambush.url("encounter-pdf")))
    has(text, "Ambush", "Ayla 20", "Orc × 2", "1 777 10 20 2 777 10 20", "In the reeds.", "Treasure 300 silver")
    url = reverse("npcs-pdf", args=[campaign.pk])
    text = printed(head.client.get(url, {"npc": [imp.pk, ayla.pk, "x"]}))
    assert [name in text for name in ("Imp", "Orc", "Ayla")] == [True, False, False]
    assert "Tick from 1 to 60" in text_of(head.client.get(url, follow=True))


def test_the_pages_take_no_more_queries_as_they_fill(ambush, head, gm, player, campaign):
    def grow_and_count():
        built(player, campaign, "Hero")
        for each in (ambush, Prepared(head.client, campaign)):
            each.add(npc(gm, campaign, "Imp"))
        ambush.post("present", who=built(player, campaign, "Absent").pk)
        built(player, campaign, "Newcomer")
        with CaptureQueriesContext(connection) as queries:
            for url in (reverse("encounters", args=[campaign.pk]), ambush.url(), ambush.url("encounter-pdf")):
                assert head.client.get(url).status_code == 200
        return len(queries)

    grow_and_count()
    assert grow_and_count() == grow_and_count()


@pytest.mark.parametrize("count", [3, 1, 0])
def test_a_press_on_an_old_count_does_not_undo_what_another_gm_added(ambush, orc, count):
    for more in (2, 5):
        ambush.add(orc, more)
    assert "changed to Orc × 7" in ambush.post("count", row=ambush.stored.npcs.get().pk, count=count, shown=2)
    assert listed(ambush) == ["Orc × 7"]
