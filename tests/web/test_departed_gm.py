"""Whoever stops being a GM keeps nothing of the campaign's, and takes nothing with them."""

import pytest
from django.urls import reverse

from builder.models import PasteWorkbench, User
from builder.operations import ledger
from builder.operations.campaigns import delete_campaign, join, remove_member, set_role
from builder.operations.characters import delete_character
from builder.operations.library import open_workbench
from tests.cast import PASSWORD, Editor
from tests.table import npc
from tests.web.test_own_data import delete, downloaded

GOING = {
    "removed": lambda campaign, person, gm: remove_member(campaign, person, gm),
    "left": lambda campaign, person, gm: remove_member(campaign, person, person),
    "demoted": lambda campaign, person, gm: set_role(campaign, person, gm, is_gm=False),
}


def paste(client, character, text):
    client.post(reverse("paste", args=[character.pk]), {"text": text, "edit": ""})
    return PasteWorkbench.objects.get(pasted_for=character)


@pytest.fixture
def second(campaign, gm):
    user = User.objects.create_user("second", password=PASSWORD)
    join(campaign, user)
    set_role(campaign, user, gm, is_gm=True)
    return user


@pytest.fixture
def work(signed_in, second, campaign):
    """An NPC, a library item in the editor, a paste for each, and a deleted NPC with one: all begun by `second`."""
    eel, old = npc(second, campaign, "Eel"), npc(second, campaign, "Old Eel")
    opened = [eel, open_workbench(campaign.library.first(), second), old]
    pastes = [paste(signed_in(second), each, "Riding") for each in opened]
    ledger.grant(eel, second, "Secret Fang: Blast 2d6", "It bites")
    delete_character(old)
    return [*opened, *pastes]


@pytest.mark.parametrize("how", GOING)
def test_a_former_gms_download_holds_nothing_of_the_campaign(signed_in, gm, second, campaign, work, how):
    GOING[how](campaign, second, gm)
    for each in work[:2]:
        Editor(signed_in(gm), each).write("Secret Sting: Blast 3d6")
        paste(signed_in(gm), each, "Secret Coil: Blast 4d6")
    files = downloaded(signed_in(second))
    assert [name for name, data in files.items() if b"Secret" in data or b"Eel" in data] == []
    assert files["records/character.jsonl"] == b""


@pytest.mark.parametrize("how", [*GOING, "still a GM"])
def test_deleting_a_gms_account_deletes_none_of_the_campaigns_work(signed_in, gm, second, campaign, work, how):
    if how in GOING:
        GOING[how](campaign, second, gm)
    assert "are deleted" in delete(signed_in(second))
    assert {each.pk for each in gm.characters.all()} == {each.pk for each in work}


def test_a_demoted_gm_keeps_their_own_character_and_its_paste(signed_in, gm, second, campaign, character, player):
    set_role(campaign, player, gm, is_gm=True)
    waiting = paste(signed_in(player), character, "Riding")
    set_role(campaign, player, gm, is_gm=False)
    assert {each.pk for each in player.characters.all()} == {character.pk, waiting.pk}


def test_an_npcs_paste_goes_with_it_when_the_campaign_is_deleted(gm, second, campaign, work):
    remove_member(campaign, second, gm)
    delete_campaign(campaign, gm)
    assert (second.characters.count(), gm.characters.count()) == (0, 4)
