"""Starting an encounter, and giving its rewards."""

import pytest
from django.core.management import call_command
from django.urls import reverse

from builder.models import Character
from builder.models.encounters import Encounter
from builder.operations.encounters import running
from builder.operations.encounters.preparing import add_npc
from builder.queries.bestiary import bestiary
from builder.queries.played import played
from rules.build import Purse
from rules.core.fields import MAX_LEVELS
from rules.treasure import Parcel
from tests.encounters import Prepared
from tests.table import built, npc
from tests.web.play.test_powers import BOOK, SHELL
from tests.web.test_ledger import together

OFFER = "Ambush is over"


def names(head):
    return [(who.name, who.side) for who in head.scene.fight.combatants]


def wealth(hero):
    build = played(Character.objects.get(pk=hero.pk)).status.draft.build
    return str(build.profile.purse), build.experience


def test_one_press_starts_it_with_copies_as_a_mob_however_often_it_is_sent(ambush, head, player, campaign, ayla, orc):
    ambush.post("present", who=built(player, campaign, "Absent").pk)
    ambush.add(orc, 2)
    ambush.add(orc, ally="on")
    for _ in range(2):
        assert "Turn 1, Segment 12" in ambush.start(token="once")
    assert "Ambush is under way already" in ambush.start()
    assert "Ambush is under way already" in ambush.start(joining="")
    assert names(head) == [("Ayla", "player"), ("Orc 1", "foe"), ("Orc 2", "foe"), ("Orc 3", "ally")]
    assert head.fighter("Orc 1").mob == head.fighter("Orc 2").mob
    assert ambush.stored.runs.count() == 1


def test_it_is_run_again_with_fresh_foes_and_the_heroes_keep_their_wounds(ambush, head, ayla, orc):
    ambush.add(orc)
    ambush.start()
    for name in ("Ayla", "Orc"):
        head.run("adjust", who=head.fighter(name).id, how="lose", what="stun", amount=5)
    head.run("end")
    assert "Start it again" in ambush.sees()
    ambush.start()
    assert [head.fighter(name).condition.stun_lost for name in ("Ayla", "Orc")] == [5, 0]


def test_a_fight_under_way_is_joined_only_on_purpose(ambush, head, fight, orc):
    ambush.add(orc, 2)
    assert "A fight has begun since" in ambush.start()
    assert len(names(head)) == 2
    ambush.start(joining="")
    assert [name for name, _ in names(head)] == ["Ayla", "Orc", "Orc 2", "Orc 3"]
    head.run("end")
    assert OFFER in head.sees()
    assert "That fight has ended" in ambush.start(joining="")


def test_those_already_waiting_at_the_table_stay(ambush, head, ayla, orc):
    head.add_to_fight(Ayla=1, Orc=1)
    ambush.add(orc)
    assert "will be in this fight too" in ambush.sees()
    ambush.start()
    assert [name for name, _ in names(head)] == ["Ayla", "Orc", "Orc 2"]


def test_ending_it_offers_the_rewards_which_are_given_once(ambush, head, player, campaign, ayla, orc):
    bram = built(player, campaign, "Bram")
    ambush.add(orc)
    ambush.describe("300 silver", experience=2)
    ambush.start()
    head.run("remove", who=head.fighter("Orc").id)
    assert OFFER not in head.sees()
    assert "still under way" in ambush.give([ayla, bram], "300 silver", experience=2)
    head.run("end")
    assert f"{OFFER} 300 silver · 2 experience each" in head.sees()
    stamp = head.stamp()
    assert "+2 experience for Ayla, Bram" in ambush.give([ayla, bram], "300 silver", experience=2)
    assert "settled already" in ambush.give([ayla, bram], "300 silver", experience=2)
    assert wealth(ayla) == wealth(bram) == ("150 silver", 2)
    assert head.stamp() != stamp
    assert [entry.reason for entry in ayla.ledger.filter(points=2)] == ["The ford"]
    head.undo()
    head.run("end")
    assert OFFER not in head.sees()


def test_a_refused_award_gives_no_treasure_either(ambush, head, ayla, orc):
    ambush.add(orc)
    ambush.start()
    head.run("end")
    assert "Choose who gets the experience" in ambush.give([], "10 silver", experience=1)
    head.client.post(reverse("award", args=[ayla.pk]), {"points": MAX_LEVELS, "reason": "A long life"})
    assert "would take the experience" in ambush.give([ayla], "10 silver", experience=1)
    assert wealth(ayla) == ("", MAX_LEVELS)
    assert OFFER in head.sees()
    ambush.post("no-rewards", ambush.stored.runs.get().pk)
    assert OFFER not in head.sees()


def test_undo_takes_back_the_end_and_the_start_and_the_offer_with_them(ambush, head, ayla, orc):
    ambush.add(orc)
    ambush.start()
    head.run("end")
    head.undo()
    assert OFFER not in head.sees()
    head.undo()
    assert names(head) == []
    assert OFFER not in head.sees()
    assert "no longer on offer" in ambush.give([ayla], "10 silver")
    assert "Start the fight" in ambush.sees()


def test_an_offer_waits_through_the_next_fight_and_deleting_leaves_the_fight(ambush, head, campaign, ayla, orc):
    second = Prepared(head.client, campaign, "Second")
    for each in (ambush, second):
        each.add(orc)
    ambush.start()
    head.run("end")
    second.start()
    assert (OFFER in ambush.sees(), "Second is over" in second.sees()) == (True, False)
    second.post("delete")
    assert len(names(head)) == 2
    head.run("end")
    assert OFFER in head.sees()


@pytest.mark.django_db(transaction=True)
def test_an_encounter_and_its_offer_come_back_from_a_backup(ambush, head, player, campaign, ayla, orc, tmp_path):
    ambush.add(orc, 2)
    ambush.post("present", who=built(player, campaign, "Absent").pk)
    ambush.describe("300 silver", "longsword", notes="In the reeds.", experience=2)
    ambush.start()
    head.run("end")
    before = ambush.sees()
    assert all(text in before for text in (OFFER, "Bring in Absent", "In the reeds.", "300 silver, Longsword"))
    call_command("backup", tmp_path / "site.narosia")
    head.client.post(reverse("delete-campaign", args=[campaign.pk]), follow=True)
    assert not Encounter.objects.exists()
    call_command("restore", tmp_path / "site.narosia", "--overwrite")
    head.client.force_login(head.user)
    assert ambush.sees() == before


def test_an_npc_is_weighed_and_comes_with_the_spells_that_it_has_prepared(ambush, head, gm, campaign, ayla):
    mage = npc(gm, campaign, "Mage", BOOK, end=30)
    ambush.add(mage, 2)
    assert ambush.client.get(ambush.url()).context["lineup"].ready[1].figures.pd.total == 2
    head.play(mage, "prepare", key=BOOK.id, slot=[SHELL.id])
    assert ambush.client.get(ambush.url()).context["lineup"].ready[1].figures.pd.total == 2 + 5
    ambush.start()
    assert head.fighter("Mage 2").condition.prepared == {BOOK.id: (SHELL.id,)}


@pytest.mark.django_db(transaction=True)
def test_two_gms_who_press_at_once_add_both_and_start_and_give_once(ambush, head, gm, campaign, ayla):
    def twice(action):
        return sorted(together(action, action))

    goblin = bestiary(campaign)["creature-goblin"]
    assert twice(lambda: add_npc(ambush.stored, gm, goblin, 2)) == ["done", "done"]
    assert [str(row) for row in ambush.stored.npcs.all()] == ["Goblin × 4"]
    assert twice(lambda: running.start(ambush.stored, gm)) == ["done", "refused"]
    assert len(names(head)) == 5
    head.run("end")
    rewards = running.Rewards(heroes=[ayla], reason="Ford", treasure=Parcel(coins=Purse(silver=30)), experience=2)
    assert twice(lambda: running.settle(ambush.stored.runs.get(), gm, rewards)) == ["done", "refused"]
    assert wealth(ayla) == ("30 silver", 2)
