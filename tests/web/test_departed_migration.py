"""What version 0.2.0 left behind when someone went."""

from importlib import import_module

import pytest
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from builder.models import Character, User
from builder.operations.campaign_rules import change_rules
from builder.operations.campaigns import join, set_role
from builder.operations.library import open_workbench
from tests.migrating import migrated_back_to
from tests.table import Seat, built, npc
from tests.web.test_departed_gm import paste
from tests.web.test_routes import everything_stored

NAME = "0007_workbench_owners"
pytestmark = pytest.mark.django_db(transaction=True)


def migrate():
    apps = MigrationLoader(None).project_state(("builder", NAME)).apps
    with migrated_back_to("0024_reclaim_space"):  # the last with the log's columns as they were
        import_module(f"builder.migrations.{NAME}").clear_tables(apps, None)


def test_a_former_gms_workbenches_pass_to_a_gm(signed_in, gm, player, campaign, character):
    set_role(campaign, player, gm, is_gm=True)
    eel, item = npc(player, campaign, "Eel"), open_workbench(campaign.library.first(), player)
    own, *others = (paste(signed_in(player), each, "Riding") for each in (character, eel, item))
    # As 0.2.0 made a GM a player.
    player.memberships.update(is_gm=False)
    Character.objects.filter(pk=eel.pk).update(owner=gm)
    with migrated_back_to(NAME) as apps:
        import_module(f"builder.migrations.{NAME}").hand_over_workbenches(apps, None)
    owners = {character.pk: player.pk, own.pk: player.pk} | {each.pk: gm.pk for each in (eel, item, *others)}
    assert dict(Character.objects.values_list("pk", "owner")) == owners


@pytest.fixture
def head(signed_in, gm, player, campaign):
    """Ayla has the Phase and has just hit one of two orcs, after her player played a card."""
    change_rules(campaign, {"cards": True})
    head, seat = (Seat(signed_in(each), each, campaign) for each in (gm, player))
    other = User.objects.create_user("other")
    join(campaign, other)
    built(player, campaign, "Ayla", dex=10, ocv=7)
    built(other, campaign, "Bran")
    npc(gm, campaign, "Orc")
    head.add_to_fight(Ayla=1, Bran=1, Orc=2)
    head.run("begin")
    head.run("start-night", present=[player.pk, other.pk])
    seat.do("pick", story="cavalry", rules="success")
    seat.do("play-story", card="cavalry.success")
    seat.attack("Ayla", "Orc 1")
    return head


def test_a_table_that_nobody_has_left_is_unchanged(head):
    before = everything_stored()
    migrate()
    assert everything_stored() == before


def test_those_who_had_gone_leave_the_fight_the_night_and_the_undo_steps(head, player):
    player.delete()
    Character.objects.filter(name="Orc").update(deleted_at=timezone.now())
    migrate()
    fight = head.scene.fight
    assert ([who.name for who in fight.combatants], fight.current, fight.pending) == (["Bran"], "", None)
    assert (len(head.scene.night.hands), "Overrule" in head.sees()) == (2, False)
    head.undo()
    assert [who.name for who in head.scene.fight.combatants] == ["Bran"]
