"""A player lets their GM build alongside them."""

import pytest
from django.urls import reverse

from builder.models import Character
from builder.operations import campaigns
from builder.operations.bestiary import set_access
from builder.operations.characters import create_character
from rules.build import Build, Profile
from rules.formats.file import CharacterFile
from tests.cast import Editor, text_of
from tests.companions import follower, try_sheet
from tests.desk import Desk


def let(editor, gm=None):
    chosen = {"gm": gm.memberships.get().pk} if gm else {}
    return editor.client.post(reverse("gm-editing", args=[editor.character.pk]), chosen, follow=True)


@pytest.fixture
def helping(editor, signed_in, gm):
    """The GM's own editor of the player's character."""
    let(editor, gm)
    return Editor(signed_in(gm), editor.character)


def test_each_edit_is_under_the_gms_name_and_the_player_is_told_once(editor, helping, gm, player):
    assert gm.notices.get().text.startswith(f"{player} lets you edit")
    helping.set_values(STR=15, DEX=14)
    assert editor.characteristic("STR").own == 15
    assert [each.user for each in editor.character.journal.all()[:2]] == [gm, gm]
    assert player.notices.get().text.startswith(f"{gm} has edited")
    assert f"STR: 10 → 15 {gm}," in text_of(editor.client.get(player.notices.get().path))
    assert not player.notices.exists()


def test_it_covers_companions(editor, helping):
    _, owl = follower(editor)
    Editor(helping.client, owl.character).set_values(STR=12)
    assert owl.characteristic("STR").own == 12
    assert Editor(helping.client, owl.character).post("submit").status_code == 403


def test_a_companion_brings_the_player_nothing_that_is_hidden_from_them(editor, helping, gm, campaign):
    spy = CharacterFile(build=Build(profile=Profile(name="The traitor")))
    npc = create_character(gm, spy, campaign, kind=Character.Kind.NPC)
    perk = editor.add("follower", "perks")
    assert "valid choice" in text_of(try_sheet(helping, perk, "sheet", sheet=npc.pk))
    assert "valid choice" in text_of(try_sheet(helping, perk, "creature", creature="creature-troll"))
    set_access(campaign, campaign.library.filter(ref="creature-riding-horse"), "companion")
    assert try_sheet(helping, perk, "creature", creature="creature-riding-horse").status_code == 302


def test_the_gm_is_offered_nothing_that_is_the_players_and_reads_no_earlier_history(editor, signed_in, gm):
    editor.set_values(CON=17)
    editor.client.post(reverse("share", args=[editor.character.pk]), {"shared": "1"})
    let(editor, gm)
    desk = Desk(signed_in(gm), editor.character)
    assert "Submit for approval" not in text_of(desk.get("editor"))
    assert "/shared/" not in desk.get("sheet").text
    assert "Delete this" not in text_of(desk.get("sheet"))
    assert "CON" not in text_of(desk.get("history"))


def test_an_open_page_can_change_nothing_once_the_player_stops_it(editor, helping):
    helping.set_values(STR=15)
    let(editor)
    assert helping.try_value("STR", 20).status_code == 403
    assert editor.characteristic("STR").own == 15


@pytest.mark.parametrize("how", ["hero leaves", "GM leaves", "GM steps down"])
def test_it_ends_for_good_when_either_goes(how, editor, helping, campaign, gm, fellow, player):
    campaigns.set_role(campaign, fellow, gm, is_gm=True)
    if how == "hero leaves":
        campaigns.take_out(editor.character, player)
        campaigns.bring_in(editor.character, campaign)
    else:
        if how == "GM leaves":
            campaigns.remove_member(campaign, gm, gm)
            campaigns.join(campaign, gm)
        else:
            campaigns.set_role(campaign, gm, gm, is_gm=False)
        campaigns.set_role(campaign, gm, fellow, is_gm=True)
    assert helping.try_value("STR", 20).status_code == 403


def test_only_the_chosen_gm_may_edit_and_a_player_cannot_be_chosen(editor, helping, signed_in, campaign, gm, fellow):
    assert "not a GM" in text_of(let(editor, fellow))
    campaigns.set_role(campaign, fellow, gm, is_gm=True)
    assert Editor(signed_in(fellow), editor.character).try_value("STR", 20).status_code == 403
    helping.set_values(STR=11)


def test_the_review_says_when_a_gm_would_approve_their_own_edits(editor, helping):
    desk = Desk(helping.client, editor.character)
    helping.set_values(STR=15, DEX=14)
    editor.do("submit")
    helping.set_values(CON=12)
    page = text_of(desk.get("review"))
    assert "You made 2 of the edits under review" in page
    assert "approve your own work" in page


@pytest.mark.parametrize(
    ("steps", "count"),
    [
        ("undo submit", 0),
        ("undo redo submit", 1),
        ("submit undo", 1),
        ("undo submit redo", 0),
        ("submit approve undo submit", 1),
        ("undo submit approve redo submit", 1),
        ("submit approve undo redo", 0),
    ],
)
def test_the_review_counts_a_gms_undo_and_redo_when_they_were_made(steps, count, editor, helping, gm):
    desk = Desk(helping.client, editor.character)
    helping.set_values(STR=15)
    for step in steps.split():
        if step == "approve":
            desk.approve(1)
            assert editor.status.approved
        else:
            (editor if step == "submit" else helping).do(step)
    assert desk.get("review").context["gm_edits"] == ([(gm.username, count)] if count else [])
