"""What a character brings into a campaign, what it takes out again, and who is told."""

import json

import pytest
from django.urls import reverse

from builder.models import LedgerEntry
from builder.operations.accounts import delete_account
from builder.operations.campaigns import create_campaign, delete_campaign, join, set_role
from builder.operations.characters import copy_character, create_character, delete_character
from rules.campaign.presets import NAROSIA
from rules.formats import native
from tests.cast import Editor, text_of
from tests.desk import Desk, import_into
from tests.table import npc
from tests.web.test_own_data import downloaded

# Blast 4d6 costs 20 to buy, and Blast 1d6 costs 5.
ABILITIES = [
    {"id": "bought", "section": "powers", "key": "blast", "levels": 1},
    {"id": "gift", "section": "powers", "key": "blast", "levels": 4, "granted": True},
]
BUILD = {"profile": {"name": "Tern"}, "experience": 10, "abilities": ABILITIES}
FILE = json.dumps({"format": "narosia-character", "version": 1, "build": BUILD}).encode()


@pytest.fixture
def tern(signed_in, player):
    """In no campaign, with 10 experience, a gift and 5 points spent."""
    return Editor(signed_in(player), create_character(player, native.read(FILE)))


@pytest.fixture
def elsewhere(gm, player):
    other = create_campaign(gm, "Elsewhere", NAROSIA.rules)
    join(other, player)
    return other


def bring(editor, campaign):
    url = reverse("bring-in", args=[campaign.pk])
    return text_of(editor.client.post(url, {"character": editor.character.pk}, follow=True))


def take_out(editor):
    return text_of(Desk(editor.client, editor.character).post("take-out"))


def answer(desk, editor, how):
    asked = editor.character.ledger.get(state=LedgerEntry.State.ASKED)
    Desk(desk.client, editor.character).post(f"{how}-experience", asked.pk)


def spent_and_earned(editor):
    return editor.sheet.points.spent, editor.sheet.points.experience


@pytest.mark.parametrize(("how", "counted"), [("", 0), ("decline", 0), ("accept", 10)])
def test_in_and_out_twice_changes_no_gift_and_no_experience(desk, tern, campaign, how, counted):
    before = tern.status.draft.build
    for _ in range(2):
        bring(tern, campaign)
        if how and not tern.sheet.points.experience:
            answer(desk, tern, how)
        assert spent_and_earned(tern) == (25, counted)
        take_out(tern)
        assert tern.status.draft.build == before


def test_the_messages_say_what_happened(tern, campaign):
    joined = bring(tern, campaign)
    assert "Its 10 experience will count once the GM accepts it. It pays for 1 gift while it is here." in joined
    left = (
        "Tern has left The Salt Road with 10 experience and 1 gift. It keeps the campaign’s costs and 150 Total Points."
    )
    assert left in take_out(tern)


def test_a_gift_outlasts_edits_around_it(tern, campaign):
    bring(tern, campaign)
    tern.arrange("bought", "remove")
    tern.arrange("gift", "group")
    take_out(tern)
    assert spent_and_earned(tern) == (0, 10)


def test_a_gift_that_was_changed_is_a_purchase_and_the_message_claims_none(tern, campaign):
    bring(tern, campaign)
    tern.set("gift", "levels", 5)
    assert "with 10 experience. It keeps" in take_out(tern)
    assert spent_and_earned(tern) == (30, 10)


def test_gifts_and_experience_add_up_from_one_campaign_to_another_and_back(desk, tern, campaign, elsewhere):
    head = Desk(desk.client, tern.character)
    bring(tern, campaign)
    answer(desk, tern, "accept")
    head.award(-4, "Counted twice")
    head.grant("Blast 2d6")
    take_out(tern)
    assert spent_and_earned(tern) == (5, 6)

    bring(tern, elsewhere)
    answer(desk, tern, "decline")
    head.award(3)
    assert spent_and_earned(tern) == (35, 3)
    take_out(tern)
    assert spent_and_earned(tern) == (5, 9)

    assert "Its 3 experience will count" in bring(tern, campaign)
    assert spent_and_earned(tern) == (25, 6)
    take_out(tern)
    assert spent_and_earned(tern) == (5, 9)


def test_a_gift_that_was_taken_back_is_not_free_after_leaving(desk, editor, character, campaign):
    desk.grant("Blast 4d6")
    editor.do("submit")
    take_out(editor)
    bring(editor, campaign)
    editor.do("submit")
    desk.post("take-back", character.ledger.get().pk)
    Desk(editor.client, character).post("restore", 1)
    take_out(editor)
    assert editor.sheet.points.spent == 20


def test_a_deleted_campaigns_gifts_and_declined_experience_stay(desk, gm, tern, campaign, elsewhere):
    bring(tern, campaign)
    answer(desk, tern, "decline")
    Desk(desk.client, tern.character).grant("Blast 2d6")
    delete_campaign(campaign, gm)
    assert spent_and_earned(tern) == (5, 10)
    bring(tern, elsewhere)
    take_out(tern)
    assert spent_and_earned(tern) == (5, 10)


def test_a_file_imported_into_a_campaign_leaves_it_with_its_gifts_and_experience(desk, own, campaign):
    imported = import_into(own.client, campaign, FILE)
    answer(desk, imported, "decline")
    imported.arrange("bought", "remove")
    assert "Gift" not in text_of(Desk(desk.client, imported.character).get("ledger"))
    take_out(imported)
    assert spent_and_earned(imported) == (0, 10)


def test_a_gift_that_came_in_with_no_record_of_it_leaves_as_a_gift(tern, campaign):
    """As version 0.2.0 brought it in."""
    bring(tern, campaign)
    tern.character.ledger.filter(campaign=None).delete()
    take_out(tern)
    assert spent_and_earned(tern) == (5, 10)


def test_experience_that_awaits_the_gm_is_in_every_file_and_in_a_copy(desk, tern, player, campaign):
    bring(tern, campaign)
    Desk(desk.client, tern.character).award(2)
    own = Desk(tern.client, tern.character)
    assert native.read(own.get("export-json").content).build.experience == 12
    assert 'EXPERIENCE="12"' in own.get("export-hdc").content.decode("utf-16")
    assert native.read(downloaded(tern.client)[f"characters/tern-{tern.character.pk}.json"]).build.experience == 12
    assert copy_character(tern.status.character, player).ledger.get(state="asked").points == 12
    assert tern.sheet.points.experience == 2


def news(user):
    return [each.text for each in user.notices.order_by("pk")]


def test_the_gm_hears_of_a_character_that_is_deleted_brought_back_or_taken_out(own, gm, player):
    for action in ("delete", "bring-back", "take-out"):
        own.post(action)
    assert news(gm) == [
        "player deleted Wren, of The Salt Road.",
        "player brought Wren back to The Salt Road.",
        "player took Wren out of The Salt Road.",
    ]
    assert news(player) == []


def test_the_gm_hears_of_a_player_who_leaves_even_after_a_look_at_the_campaign(desk, own, campaign):
    own.client.post(reverse("leave", args=[campaign.pk]))
    desk.client.get(campaign.get_absolute_url())
    assert "player left The Salt Road." in text_of(desk.client.get("/"))


def test_the_gm_hears_of_a_deleted_account(gm, player, character):
    delete_account(player)
    assert news(gm) == ["player left The Salt Road, and deleted their account and their characters."]


def test_a_gm_hears_what_another_did_and_not_what_they_did_themselves(desk, gm, player, fellow, campaign):
    set_role(campaign, fellow, gm, is_gm=True)
    fellow.notices.all().delete()
    delete_character(npc(gm, campaign, "Eel"))
    desk.post("take-out")
    desk.client.post(reverse("remove-member", args=[campaign.pk, player.memberships.get().pk]))
    assert news(fellow) == ["gm took Wren out of The Salt Road.", "gm removed player from The Salt Road."]
    assert news(gm) == []
