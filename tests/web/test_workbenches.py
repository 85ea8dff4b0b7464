"""The two sorts of workbench: what the editor offers on each, who may edit it, and what it is deleted with."""

import pytest
from django.core.management import call_command
from django.db import connection

from builder.models import Character, ItemWorkbench, PasteWorkbench
from builder.operations.accounts import delete_account
from builder.operations.campaigns import delete_campaign
from builder.operations.characters import delete_character
from builder.operations.library import close_workbench, open_workbench
from tests.cast import Editor, text_of
from tests.migrating import migrated_back_to
from tests.web.test_departed_gm import paste
from tests.web.test_own_data import downloaded
from tests.web.test_routes import everything_stored


@pytest.fixture
def item(gm, campaign):
    return open_workbench(campaign.library.get(ref="longsword"), gm)


@pytest.fixture
def item_paste(signed_in, gm, item):
    return paste(signed_in(gm), item, "Riding")


@pytest.fixture
def player_paste(signed_in, player, character):
    return paste(signed_in(player), character, "Riding")


def test_a_library_item_has_no_purse_story_or_quick_start(signed_in, gm, item, editor):
    def offered(editor):
        return [
            "purse" in editor.page(section="equipment").context,
            "Name and story" in text_of(editor.page(section="about")),
            "step=" in editor.page(step="next")["Location"],
        ]

    assert (offered(editor), offered(Editor(signed_in(gm), item))) == ([True] * 3, [False] * 3)


def test_a_paste_is_edited_by_whoever_edits_what_it_is_for(signed_in, gm, player, stranger, item_paste, player_paste):
    def statuses(workbench):
        return [Editor(signed_in(each), workbench).page().status_code for each in (gm, player, stranger)]

    assert (statuses(item_paste), statuses(player_paste)) == ([200, 404, 404], [403, 200, 404])


def test_the_paste_of_a_deleted_character_is_not_found(signed_in, player, character, player_paste):
    delete_character(character)
    assert Editor(signed_in(player), player_paste).page().status_code == 404


def test_closing_an_item_leaves_no_hidden_character(item, item_paste):
    close_workbench(item.item, save=False)
    connection.check_constraints()
    assert not Character.objects.exists()


def test_deleting_a_campaign_leaves_no_hidden_character(gm, campaign, item_paste):
    delete_campaign(campaign, gm)
    connection.check_constraints()
    assert not Character.objects.exists()


def test_a_paste_is_in_the_data_download_and_goes_with_the_account(signed_in, player, player_paste):
    assert b"Riding" in downloaded(signed_in(player))["records/pasteworkbench.jsonl"]
    delete_account(player)
    connection.check_constraints()
    assert not Character.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_backup_restores_both_sorts(item_paste, tmp_path):
    before = everything_stored()
    call_command("backup", tmp_path / "site.narosia")
    call_command("restore", tmp_path / "site.narosia", "--overwrite")
    assert everything_stored() == before


@pytest.mark.django_db(transaction=True)
def test_the_upgrade_keeps_both_sorts_and_their_undo(signed_in, gm, item, item_paste):
    editors = [Editor(signed_in(gm), each) for each in (item, item_paste)]
    for editor in editors:
        editor.write("Climbing")
    with migrated_back_to("0007_workbench_owners") as apps:
        stored = apps.get_model("builder", "Character").objects.order_by("pk").values_list("kind", "item", "pasted_for")
        assert list(stored) == [("item", item.item_id, None), ("item", None, item.pk)]
    assert (ItemWorkbench.objects.get(), PasteWorkbench.objects.get().as_pasted) == (item, item_paste.as_pasted)
    for editor in editors:
        editor.do("undo")
    assert [[row.key for row in editor.sheet.part("skills").rows] for editor in editors] == [[], ["riding"]]
