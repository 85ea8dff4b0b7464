"""An encounter's page, trials, printout and start agree on who is in it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from builder.models import Character
from builder.operations.party_property import begin_property
from rules.formats.file import CharacterFile
from tests.cast import text_of
from tests.riding import keeper, perk, row, sheet
from tests.rules.making import buy
from tests.test_pdf import has
from tests.web.play.test_companions_in_play import hurt, names
from tests.web.play.test_preparing_encounters import few_trials as few_trials
from tests.web.play.test_preparing_encounters import printed


@pytest.fixture
def knight(player, campaign):
    guards, cart = (
        (perk("follower", 50, 2), sheet("Guard")),
        (perk("vehicles-and-bases"), sheet("Cart", kind="vehicle")),
    )
    return keeper(player, campaign, sheet("Knight", dex=5), guards, cart)


@pytest.fixture
def witch(gm, campaign):
    cat, imp = (perk("follower"), sheet("Cat")), (buy("summon", id="summon", levels=50), sheet("Imp"))
    return keeper(gm, campaign, sheet("Witch"), cat, imp, kind=Character.Kind.NPC)


@pytest.fixture
def ship(gm, campaign):
    return begin_property(campaign, gm, CharacterFile(build=sheet("Gull", kind="vehicle")))


def weighed(prepared):
    grids = prepared.client.get(prepared.url()).context["grids"]
    return [heading.name for grid in grids for heading, _ in grid.rows]


def test_followers_come_and_vehicles_stay_behind(ambush, head, knight, witch, ship, few_trials):
    ambush.add(witch, 2)
    assert weighed(ambush) == ["Knight", "Guard × 2", "Witch × 2", "Cat × 2"]
    assert all(name in ambush.try_it() for name in ("Guard × 2", "Cat × 2", "Summon"))
    ambush.start()
    assert names(head) == ["Knight", "Guard 1", "Guard 2", "Witch 1", "Witch 2", "Cat 1", "Cat 2"]


@pytest.mark.parametrize("waiting", [False, True])
def test_the_gm_leaves_followers_out_and_brings_vehicles_in(ambush, head, knight, witch, ship, waiting):
    ambush.add(witch)
    for each in (row(knight, "Guard"), row(witch, "Cat")):
        ambush.post("present", who=each.pk)
    for each in (row(knight, "Cart"), ship):
        ambush.post("present", who=each.pk, present="")
    assert weighed(ambush) == ["Knight", "Cart", "Gull", "Witch"]
    if waiting:
        head.add_to_fight(Knight=1)
    ambush.start()
    assert [name for name in names(head) if not (waiting and "Guard" in name)] == ["Knight", "Cart", "Gull", "Witch"]
    assert head.fighter("Gull").side == "player"
    head.run("end")
    offer = head.client.get(ambush.stored.runs.get().get_absolute_url())
    assert offer.context["form"].initial["heroes"] == [knight]


def test_a_hero_who_is_left_out_brings_nobody(ambush, knight, ayla, orc):
    ambush.add(orc)
    ambush.post("present", who=row(knight, "Cart").pk, present="")
    ambush.post("present", who=knight.pk)
    assert weighed(ambush) == ["Ayla", "Orc"]


def test_the_dead_are_neither_weighed_nor_brought(ambush, head, seat, knight, orc):
    ambush.add(orc)
    assert "Guard × 2" in weighed(ambush)
    hurt(seat, row(knight, "Guard"), 20, "body")
    assert weighed(ambush) == ["Knight", "Guard", "Orc"]
    ambush.start()
    assert names(head) == ["Knight", "Guard 2", "Orc"]
    hurt(seat, row(knight, "Guard"), 20, "body", copy="no2")
    assert "Guard Dead or destroyed" in ambush.sees()


def test_too_many_with_their_companions_are_refused_by_number(ambush, head, ayla, witch):
    ambush.add(witch, 50)
    assert "That makes 101 in all" in ambush.start()
    assert names(head) == []


def test_an_npcs_companions_have_blocks_and_a_heros_are_on_the_chart(ambush, head, campaign, knight, witch, ship):
    ambush.add(witch, 2)
    ambush.post("present", who=ship.pk, present="")
    text = printed(head.client.get(ambush.url("encounter-pdf")))
    has(text, "Guard × 2", "Gull", "Cat × 2", "Follower of Witch", "Summoned creature of Witch")
    assert [text.count(name) for name in ("Guard", "Gull", "Cat", "Imp", "Cart")] == [1, 1, 2, 1, 0]
    text = printed(head.client.get(reverse("npcs-pdf", args=[campaign.pk]), {"npc": witch.pk}))
    has(text, "Follower of Witch", "Summoned creature of Witch")


def test_a_deleted_ship_is_out_until_it_is_brought_back(ambush, head, ayla, orc, ship):
    ambush.add(orc)
    ambush.post("present", who=ship.pk, present="")
    head.client.post(reverse("delete", args=[ship.pk]))
    assert weighed(ambush) == ["Ayla", "Orc"]
    assert "no longer in the campaign" in ambush.post("present", who=ship.pk)
    head.client.post(reverse("bring-back", args=[ship.pk]))
    assert weighed(ambush) == ["Ayla", "Gull", "Orc"]


def test_more_companions_take_no_more_queries(ambush, head, gm, player, campaign):
    def grow_and_count():
        keeper(player, campaign, sheet("Rider"), (perk("follower"), sheet("Horse")))
        ambush.add(keeper(gm, campaign, sheet("Hag"), (perk("follower"), sheet("Toad")), kind=Character.Kind.NPC))
        with CaptureQueriesContext(connection) as queries:
            assert "Toad" in text_of(head.client.get(ambush.url()))
            head.client.get(ambush.url("encounter-pdf"))
        return len(queries)

    grow_and_count()
    assert grow_and_count() == grow_and_count()
