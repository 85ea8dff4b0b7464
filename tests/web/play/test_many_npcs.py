"""A page or a press reads only the NPCs that bear on it, and time passing prices them before it takes the lock."""

from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from builder.models import Character
from builder.operations.campaign_rules import change_rules
from builder.operations.campaigns import delete_campaign
from builder.operations.editing import Edit, edit
from builder.operations.play import steps
from builder.operations.play.performing import perform, scene_of
from builder.operations.play.refs import ref_of
from builder.operations.play.vitals import store_vitals
from builder.presenters import setting_up
from rules import play
from rules.build import edits
from rules.core.time_chart import MONTH
from rules.play import Condition
from rules.play.condition import Vitals
from tests.rules.casting import ward
from tests.rules.choosing import mod
from tests.table import npc
from tests.web.test_long_lists import many, rows_read


@pytest.fixture(autouse=True)
def none_listed(monkeypatch):
    """As if every NPC were too old for the GM's list."""
    monkeypatch.setattr(setting_up, "MOST_NPCS", 0)


@pytest.fixture
def wounded(orc):
    store_vitals({ref_of(orc): Vitals(Condition(body_lost=9))}, {})
    return orc


def test_a_wounded_npc_is_read_only_where_it_is_shown_or_fighting(head, gm, campaign, ayla, wounded):
    def read(*shown):
        scene = scene_of(campaign, gm, shown)
        return [each.name for each in scene.characters.values()], len(scene.stored_vitals)

    assert read() == (["Ayla"], 0)
    assert read(wounded.pk) == (["Ayla", "Orc"], 1)
    head.add_to_fight(Orc=2)
    assert read() == (["Ayla", "Orc"], 1)


def test_a_ward_holds_while_an_npc_who_is_not_shown_keeps_it_up(head, seat, gm, campaign, ayla):
    aegis = ward(mod("usable-on-others", "usable-by-other"), size=4)
    witch = npc(gm, campaign, "Witch", aegis)
    head.play(witch, "use", power=aegis.id, target=f"character-{ayla.pk}")
    campaign.table.log.all().delete()
    assert "PD 6 (4 resistant)" in seat.sees(ayla)


def test_the_roll_and_the_bonus_of_an_npc_who_is_not_shown_are_offered(head, gm, campaign, ayla, orc):
    head.roll(orc, "STR")
    assert [name for _, name in head.page(ayla).context["contests"]] == ["Orc's STR"]
    store_vitals({ref_of(npc(gm, campaign, "Troll")): Vitals(Condition(), boost=2)}, {})
    assert [each.name for each in head.page().context["boosts"]] == ["Troll"]


def test_the_gm_can_play_a_card_on_an_npc_who_is_not_shown(head, seat, campaign, orc):
    change_rules(campaign, {"cards": True})
    head.run("start-night", present=[seat.user.pk])
    head.do("pick", story="cavalry", rules="wake-up")
    assert [each.name for each in head.page().context["cards"].people] == ["Orc"]


def pass_a_month(campaign, gm, priced):
    perform(campaign, gm, "", partial(steps.pass_time_for_all, seconds=MONTH, priced=priced, resting=True))


def test_time_passes_with_no_fighter_worked_out_under_the_lock(monkeypatch, head, gm, campaign, ayla, wounded):
    priced = steps.priced_for_time_passing(campaign)
    monkeypatch.delattr(play, "fighter_of")
    pass_a_month(campaign, gm, priced)
    assert head.scene.vitals[ref_of(wounded)].condition.body_lost == 9 - 4  # its REC, in a month


def test_a_sheet_that_changes_before_the_lock_is_taken_is_priced_again(head, gm, campaign, wounded):
    def raise_rec(draft):
        return Edit(draft.with_changes(abilities=edits.raised(draft.build.abilities, "rec", 3)), "REC")

    priced = steps.priced_for_time_passing(campaign)
    edit(wounded, gm, raise_rec)
    pass_a_month(campaign, gm, priced)
    assert head.scene.vitals[ref_of(wounded)].condition.body_lost == 9 - 7


def body_lost(head, character):
    return head.scene.vitals[ref_of(character)].condition.body_lost


def test_no_usual_press_reads_more_rows_as_the_npcs_grow(head, seat, gm, campaign, ayla, orc, fight):
    def counts():
        presses = [
            lambda: seat.do("dice"),
            lambda: seat.play(ayla, "adjust", how="lose", what="end", amount=1),
            lambda: head.play(orc, "adjust", how="lose", what="end", amount=1),
            lambda: head.run("adjust", who="2", how="lose", what="stun", amount=1),
        ]
        found = []
        for press in presses:
            with rows_read() as read:
                press()
            found.append(sum(read))
        return found

    counts()
    before = counts()
    idle = many(gm, 3, campaign, kind=Character.Kind.NPC)
    store_vitals({ref_of(each): Vitals(Condition(body_lost=1)) for each in idle}, {})
    assert counts() == before


@pytest.mark.parametrize("do", ["rest", "wait"])
def test_time_passes_for_an_idle_npc_and_undo_takes_that_back(head, ayla, wounded, do):
    head.run(do, times=1, span="month")
    assert body_lost(head, wounded) < 9
    head.undo()
    assert body_lost(head, wounded) == 9


def test_a_card_wakes_an_idle_npc_until_it_is_overruled(head, seat, campaign, orc):
    store_vitals({ref_of(orc): Vitals(Condition(stun_lost=780))}, {})
    change_rules(campaign, {"cards": True})
    head.run("start-night", present=[seat.user.pk])
    head.do("pick", story="cavalry", rules="wake-up")
    head.do("play-rules", card="cavalry.wake-up", on=f"character:{orc.pk}")
    assert head.scene.vitals[ref_of(orc)].condition.stun_lost < 780
    campaign.table.log.update(character=None)  # or it would not be idle
    head.run("overrule", entry=head.last.key)
    assert head.scene.vitals[ref_of(orc)].condition.stun_lost == 780


def test_an_npc_under_an_effect_is_not_idle(head, gm, campaign, orc):
    head.play(orc, "impose", name="Cursed", times=1, span="minute")
    campaign.table.log.all().delete()
    assert list(scene_of(campaign, gm, ()).characters) == [ref_of(orc)]


def test_deleting_the_campaign_goes_through_its_undo_history_once(gm, campaign, fight):
    many(gm, 3, campaign, kind=Character.Kind.NPC)
    with CaptureQueriesContext(connection) as made:
        delete_campaign(campaign, gm)
    rewritten = [each["sql"].rpartition("WHERE")[2] for each in made if 'UPDATE "builder_snapshot"' in each["sql"]]
    assert len(rewritten) == len(set(rewritten)) == 2  # adding the two, and beginning
