"""Long work is done before the lock is taken, and again under it only if what it relied on has changed."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from builder.models import Campaign, Character, Power
from builder.models.play import LogEntry, Table
from builder.operations import accounts, campaign_rules, campaigns, ledger, library, pastes, releasing, waivers
from builder.operations.party_property import begin_property
from builder.queries import drafts
from builder.queries.libraries import item_in
from builder.queries.workbenches import workbench_in_use
from builder.storage import ability_writing
from rules.campaign.fresh_builds import fresh_build
from rules.core.fields import RefusedError
from rules.formats.file import CharacterFile
from tests.web.test_long_lists import many, rows_read

BOLTS = "Bolt 1: Blast 2d6, Gestures (-1/4)\nBolt 2: Blast 3d6 plus Sight Group Flash 2d6\n"


@pytest.fixture
def watch(monkeypatch, db):
    """Records whether each call of a function is under a lock. `meanwhile` happens just after the first."""
    depth = len(connection.atomic_blocks)

    def watch(module, name, meanwhile=None):
        function, locked = getattr(module, name), []

        def watched(*arguments, **options):
            locked.append(len(connection.atomic_blocks) > depth)
            result = function(*arguments, **options)
            if meanwhile and len(locked) == 1:
                meanwhile()
            return result

        monkeypatch.setattr(module, name, watched)
        return locked

    return watch


def paste_into_library(client, campaign, text):
    return client.post(reverse("library-paste", args=[campaign.pk]), {"text": text, "add": "1"})


def test_a_paste_a_gift_and_library_entries_are_worked_out_with_no_lock(watch, editor, signed_in, gm, campaign):
    calls = [watch(pastes, "with_pasted"), watch(ledger, "read_pasted"), watch(library, "place")]
    editor.write("Stealth")
    signed_in(gm).post(reverse("grant", args=[editor.character.pk]), {"text": "Nightvision", "reason": "An owl"})
    paste_into_library(signed_in(gm), campaign, "Ember: Blast 2d6")
    assert calls == [[False]] * 3


def test_an_edit_made_while_a_paste_is_worked_out_is_kept(watch, editor):
    calls = watch(pastes, "with_pasted", lambda: editor.set_values(STR=15))
    editor.write("+5 STR\nStealth")
    assert calls == [False, True]
    assert (editor.characteristic("STR").own, editor.sheet.points.spent) == (20, 13)


def test_an_entry_added_while_another_of_its_name_is_placed_is_kept(watch, signed_in, gm, campaign):
    watch(library, "place", lambda: paste_into_library(signed_in(gm), campaign, "Ember: Blast 3d6"))
    paste_into_library(signed_in(gm), campaign, "Ember: Blast 2d6")
    embers = [item for item in map(item_in, campaign.library.all()) if item.name == "Ember"]
    assert [item.points(campaign.rules) for item in embers] == [15, 10]


def test_a_pastes_edit_button_guesses_with_no_lock_and_keeps_what_another_window_put_there(watch, editor):
    def edit_paste(text):
        url = reverse("paste", args=[editor.character.pk])
        ((_, box),) = editor.client.post(url, {"text": text}).context["previews"]
        editor.client.post(url, {"text": text, "edit": box.mark})

    calls = watch(pastes, "with_gaps_guessed", lambda: edit_paste("Riding"))
    edit_paste("Stealth")
    assert calls == [False, False, True]
    workbench = workbench_in_use(editor.character)
    assert {each.key for each in workbench.abilities.filter(section="skills")} == {"riding", "stealth"}
    assert sorted(text for text, *_ in workbench.as_pasted.values()) == ["Riding", "Stealth"]


def test_new_abilities_are_encoded_with_no_lock(watch, editor, signed_in, gm):
    calls, pk = watch(ability_writing, "dump_with_ids"), editor.character.pk
    editor.client.post(reverse("paste", args=[pk]), {"text": BOLTS, "add": "1"})
    signed_in(gm).post(reverse("grant", args=[pk]), {"text": BOLTS, "reason": "A storm"})
    editor.client.post(reverse("stat-blocks"), {"text": BOLTS, "add": "1"})
    editor.client.post(reverse("import"), {"uploads": SimpleUploadedFile("Ash.txt", BOLTS.encode())})
    assert set(calls) == {False}
    assert Power.objects.filter(name="Bolt 2").count() == 4


def test_write_ups_leave_a_workbench_encoded_with_no_lock(watch, editor):
    editor.client.post(reverse("paste", args=[editor.character.pk]), {"text": BOLTS, "edit": ""})
    calls = watch(ability_writing, "dump_with_ids")
    editor.client.post(reverse("close-paste", args=[editor.character.pk]))
    assert set(calls) == {False}
    assert [row.name for row in editor.sheet.part("powers").rows if not row.depth] == ["Bolt 1", "Bolt 2"]


LEAVING = {
    "deleted": lambda hero, gm: campaigns.delete_campaign(hero.campaign, gm),
    "removed": lambda hero, gm: campaigns.remove_member(hero.campaign, hero.owner, gm),
    "taken out": campaigns.take_out,
}


@pytest.mark.parametrize("how", LEAVING)
def test_a_departure_is_worked_out_with_no_lock(watch, character, gm, how):
    calls = watch(releasing, "only_used")
    LEAVING[how](character, gm)
    character.refresh_from_db()
    assert (calls, character.campaign) == ([False], None)


@pytest.mark.parametrize("change", ["edit", "award", "rules"])
def test_what_changes_while_a_departure_is_worked_out_goes_with_the_character(watch, editor, gm, campaign, change):
    changes = {
        "edit": lambda: editor.set_values(STR=15),
        "award": lambda: ledger.award([editor.character], gm, 3, "The ford"),
        "rules": lambda: campaign_rules.change_rules(campaign, {"total_points": 200}),
    }
    calls = watch(releasing, "only_used", changes[change])
    campaigns.delete_campaign(campaign, gm)
    points = editor.sheet.points
    assert calls == [False, True]
    assert (points.spent == 5, points.experience == 3, points.total == 200) == tuple(each == change for each in changes)


def test_a_gm_is_told_that_another_deleted_the_campaign_while_its_ship_was_read(watch, gm, second_gm, campaign):
    ship = begin_property(campaign, gm, CharacterFile(build=fresh_build("vehicle", campaign.rules)))
    watch(releasing, "load_drafts", lambda: campaigns.delete_campaign(campaign, second_gm))
    with pytest.raises(RefusedError, match="has just been deleted"):
        campaigns.delete_campaign(campaign, gm)
    assert ship.journal.filter(what="Left The Salt Road").count() == 1


def test_a_deletion_that_fails_at_the_end_changes_nothing(monkeypatch, character, gm, campaign):
    Table.objects.create(campaign=campaign).log.create()
    journal = list(character.journal.values())
    monkeypatch.delattr(Campaign.__base__, "delete")
    with pytest.raises(AttributeError, match="delete"):
        campaigns.delete_campaign(campaign, gm)
    assert (campaign.characters.get(), list(character.journal.values())) == (character, journal)
    assert LogEntry.objects.count() == 1


def old_campaign(gm, campaign, npcs, log_entries=0):
    made = campaigns.create_campaign(gm, "Old", campaign.rules, library=())
    many(gm, npcs, made, kind=Character.Kind.NPC)
    table = Table.objects.create(campaign=made)
    LogEntry.objects.bulk_create(LogEntry(table=table) for _ in range(log_entries))
    return made


def test_deleting_a_campaign_takes_one_query_for_each_character_and_reads_no_log(gm, campaign):
    def work(npcs, log_entries):
        old = old_campaign(gm, campaign, npcs, log_entries)
        with CaptureQueriesContext(connection) as made, rows_read() as read:
            campaigns.delete_campaign(old, gm)
        return len(made), sum(read)

    queries, rows = work(1, 1)
    assert work(1, 150) == (queries, rows)
    assert work(6, 1)[0] == queries + 5
    assert not LogEntry.objects.exists()


def test_the_characters_of_a_deleted_account_are_not_read_first(gm, player, stranger, campaign, character, loaded):
    old_campaign(stranger, campaign, 2)
    loaded.clear()
    accounts.delete_account(player)
    accounts.delete_account(stranger)
    assert (loaded, Character.objects.count(), Campaign.objects.get()) == (set(), 0, campaign)


def test_an_award_and_new_rules_price_the_party_with_no_lock(watch, editor, gm, campaign):
    editor.set_values(STR=60)
    waivers.give_waivers(editor.character, editor.sheet.findings, gm, "A giant")
    campaign_rules.change_rules(campaign, {"total_points": 190})  # so that no Sheet is remembered
    campaign.refresh_from_db()
    hero = campaign.characters.get()
    sheets, previews = watch(drafts, "make_sheet"), watch(campaign_rules, "preview_rule_changes")
    ledger.award([hero], gm, 3, "The ford")
    campaign_rules.change_rules(campaign, {"total_points": 200})
    assert (set(sheets), previews) == ({False}, [False])


def test_a_player_is_told_of_a_breach_in_what_they_bought_while_new_rules_were_tried(watch, editor, player, campaign):
    watch(campaign_rules, "preview_rule_changes", lambda: editor.set_values(INT=20, PRE=20))
    campaign_rules.change_rules(campaign, {"total_points": 15, "matching_complications": 0})
    assert "now breaks them" in player.notices.get().text
