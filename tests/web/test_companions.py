"""One hero, with all that it owns: building, Undo, approval, and who may see what."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from builder.models import Character, Companion, LedgerEntry
from builder.operations import campaigns
from builder.operations.bestiary import set_access
from builder.operations.characters import as_file, create_character
from rules.build import Build, Profile
from rules.formats import native
from rules.formats.file import CharacterFile
from tests.cast import Editor, text_of
from tests.companions import build_sheet, follower, try_sheet
from tests.desk import Desk, save_rules


@pytest.fixture
def perk_and_owl(editor):
    return follower(editor)


@pytest.fixture
def perk(perk_and_owl):
    return perk_and_owl[0]


@pytest.fixture
def owl(perk_and_owl):
    return perk_and_owl[1]


def names(editor):
    return [each.name for _, each in editor.sheet.every_companion()]


def value(editor, name):
    return editor.characteristic(name).own


def tap_the_mend(editor, finding):
    (mend,) = editor.status.mends[finding]
    return editor.do("mend", finding=finding, mend=mend.key)


def test_its_sheet_opens_in_the_editor_with_what_was_paid_and_a_way_back(editor, perk, owl):
    page = owl.page()
    assert "0 spent of 50" in text_of(page)
    assert "Back to Wren" in text_of(page)
    assert f"/characters/{editor.character.pk}/edit/?open={perk}" in page.content.decode()
    assert "Owl 0 of 50 points" in text_of(editor.page(section="perks"))


def test_it_is_in_no_list_and_takes_no_party_award(editor, owl, desk, campaign):
    for client, address in [
        (editor.client, reverse("home")),
        (desk.client, campaign.get_absolute_url()),
        (desk.client, reverse("party", args=[campaign.pk])),
        (desk.client, reverse("award-party", args=[campaign.pk])),
    ]:
        page = text_of(client.get(address))
        assert ("Wren" in page, "Owl" in page) == (True, False), address


def test_one_tap_on_its_page_raises_the_purchase_and_undo_takes_that_back(editor, perk, owl):
    owl.set_values(STR=20, DEX=20, CON=20, INT=20, PRE=13)
    assert "Raise Follower to 55 points, for 1 more point" in text_of(owl.page())
    assert "53 spent of 55" in text_of(tap_the_mend(owl, "budget"))
    assert editor.row(perk).cost == 11
    owl.do("undo")
    assert (editor.row(perk).cost, value(owl, "PRE")) == (10, 13)


def test_a_tap_on_an_outdated_page_pays_no_more_than_it_showed(editor, perk, owl):
    owl.set_values(STR=63)
    (shown,) = owl.status.mends["budget"]
    owl.set_values(STR=90)
    owl.do("mend", finding="budget", mend=shown.key)
    assert editor.row(perk).cost == 10


def test_undo_and_history_are_one_for_the_owner_and_its_companions(editor, owl, own):
    editor.set_values(STR=12)
    owl.set_values(DEX=15)
    assert "Owl: DEX: 10 → 15" in text_of(own.get("history"))
    editor.do("undo")
    assert (value(editor, "STR"), value(owl, "DEX")) == (12, 10)
    owl.do("redo")
    assert value(owl, "DEX") == 15


def test_removing_the_ability_says_what_goes_and_undo_brings_all_of_it_back(editor, perk, owl):
    wings = owl.add("flight")
    owl.modify(wings, "restrainable")
    follower(owl, "Flea", 5)
    before = editor.status.draft.build
    assert "Remove, with the sheets of Owl and Flea" in text_of(editor.page(open=perk))
    editor.arrange(perk, "remove")
    assert (names(editor), owl.post("change").status_code) == ([], 404)
    assert owl.page().url == reverse("editor", args=[editor.character.pk])
    editor.do("undo")
    assert editor.status.draft.build == before
    owl.set_values(STR=11)
    for _ in range(4):
        editor.do("undo")
    assert names(editor) == ["Owl"]


def test_one_sheet_can_be_removed_and_the_points_stay(editor, perk, owl):
    editor.do("remove-companion", companion=Companion.objects.get().ref)
    assert (names(editor), editor.row(perk).cost) == ([], 10)
    editor.do("undo")
    editor.do("redo")
    editor.do("undo")
    assert names(editor) == ["Owl"]


def test_undoing_its_beginning_from_its_own_page_leads_back_to_the_owner(editor, owl):
    leave = owl.do("undo")["Editor-Leave"]
    assert owl.client.get(leave).url == reverse("editor", args=[editor.character.pk])
    editor.do("redo")
    assert owl.page().status_code == 200


def test_a_form_sent_twice_makes_one(editor, perk):
    for _ in range(2):
        build_sheet(editor, perk, "Cat", ref="77")
    assert names(editor) == ["Owl", "Cat"]


def test_a_refused_number_is_put_back(owl):
    dex = owl.characteristic("DEX").id
    typing = {"ability": dex, "field": f"value.{dex}", "visit": "1"}
    owl.do("change", value="15", **typing)
    assert owl.post("change", value="15000000", **typing).status_code == 422
    assert value(owl, "DEX") == 10


def test_it_can_be_edited_while_its_ability_is_switched_off(editor, perk, owl):
    editor.arrange(perk, "off")
    owl.set_values(STR=15)
    assert (names(editor), "5 spent of 50" in text_of(owl.page())) == ([], True)


def test_editing_it_makes_its_owner_changed_and_the_gm_sees_how(editor, owl, desk):
    owl.do("submit")
    desk.approve(1)
    assert editor.status.label == "Approved"
    owl.set_values(DEX=14)
    assert editor.status.label == "Changed since approval"
    editor.do("submit")
    assert "Changed Owl Follower, 8 of 50 points Changed DEX 10 → DEX 14" in text_of(desk.get("review"))


def test_its_breach_is_waived_by_itself_and_stays_frozen(editor, owl, desk, own):
    owl.set_values(STR=25)
    editor.set_values(STR=25)
    editor.do("submit")
    assert len(editor.status.findings.open) == 2
    desk.waive("Strong")
    assert [each.what[:4] for each in editor.status.findings.open] == ["Owl:"]
    desk.waive("A big owl")
    assert (owl.status.findings.open, list(owl.status.waived.values())) == ((), ["A big owl"])
    desk.approve(1)
    owl.set_values(STR=5)
    assert editor.status.approved.sheet.companions[0].sheet.points.spent == 15
    own.post("restore", 1)
    assert (value(owl, "STR"), editor.status.label) == (25, "Approved")


def test_the_gm_can_comment_on_one_of_its_abilities(editor, owl, desk):
    wings = owl.add("flight")
    page = desk.post("comment", ability=f"{Companion.objects.get().ref}/{wings}", text="Restrainable?")
    assert editor.character.comments.get().title == "Owl: Flight"
    assert "Restrainable?" in text_of(page)


def test_the_preview_of_a_rules_change_shows_what_it_does_to_a_companion(owl, desk, campaign):
    owl.add("flight")
    assert "Owl: Flight is banned" in text_of(save_rules(desk.client, campaign, confirm=False, banned="Flight"))


def test_the_gm_awards_a_follower_experience_at_no_cost_to_its_owner(editor, perk, owl, desk):
    Desk(desk.client, owl.character).award(5)
    assert (owl.sheet.points.available, editor.sheet.points.experience, editor.row(perk).cost) == (55, 0, 10)
    editor.arrange(perk, "remove")
    editor.do("undo")
    assert owl.sheet.points.available == 55


def test_a_summoned_creature_has_no_ledger(editor, desk):
    wolf = build_sheet(editor, editor.add("summon"), "Wolf")
    assert Desk(desk.client, wolf.character).award(5).status_code == 404


def test_its_experience_leaves_with_it_and_is_asked_for_again(editor, owl, desk, gm, player):
    Desk(desk.client, owl.character).award(5)
    campaigns.take_out(editor.status.character, player)
    assert (owl.sheet.points.available, Companion.objects.get().campaign) == (55, None)
    assert Desk(desk.client, owl.character).get("sheet").status_code == 404
    other = campaigns.create_campaign(gm, "Another", editor.status.draft.rules)
    campaigns.join(other, player)
    campaigns.bring_in(editor.status.character, other)
    assert owl.sheet.points.available == 50
    assert "Owl asks for 5 experience" in text_of(desk.get("review"))
    Desk(desk.client, owl.character).post("accept-experience", LedgerEntry.objects.get(state="asked").pk)
    assert owl.sheet.points.available == 55


def test_it_buys_gear_from_its_owners_purse(editor, owl):
    editor.do("pay", field="start")
    owl.do("take", item="dagger")
    left = editor.status.draft.build.profile.purse
    assert left != editor.status.draft.build.companions[0].build.profile.purse
    assert left.silver + 10 * left.gold < 250
    owl.do("undo")
    assert editor.status.draft.build.profile.purse != left


def test_taking_back_a_granted_follower_keeps_its_sheet(editor, desk):
    gift = desk.grant("Follower (built on 50 points)")
    owl = build_sheet(editor, gift, "Owl")
    desk.post("take-back", LedgerEntry.objects.get().pk)
    assert (names(editor), editor.sheet.points.spent, owl.page().status_code) == ([], 0, 200)
    editor.arrange(gift, "on")
    assert (names(editor), editor.sheet.points.spent) == (["Owl"], 10)


def test_a_form_starts_from_its_owner_without_the_power_or_the_gear(editor):
    editor.set_values(DEX=15)
    editor.do("take", item="dagger")
    form = build_sheet(editor, editor.add("multiform"), start="owner")
    assert (names(editor), value(form, "DEX"), form.sheet.points.spent) == (["Wren’s form"], 15, 10)
    assert form.sheet.part("equipment").rows == ()


def test_it_starts_from_a_paste_or_a_creature_of_the_library(editor, perk, campaign):
    cat = build_sheet(editor, perk, start="text", text="Tom\n\n5 STR\n16 DEX\nStealth\nEquipment: Dagger")
    assert (value(cat, "DEX"), [row.title for row in cat.sheet.part("skills").rows]) == (16, ["Stealth"])
    assert "Dagger" in [attack.name for attack in cat.sheet.attacks]
    set_access(campaign, campaign.library.filter(ref="creature-riding-horse"), "companion")
    horse = build_sheet(editor, perk, "Dobbin", start="creature", creature="creature-riding-horse")
    assert (names(editor), value(horse, "STR") > 10) == (["Owl", "Tom", "Dobbin"], True)
    assert "valid choice" in text_of(try_sheet(editor, perk, "creature", creature="creature-troll"))


def test_a_hero_that_was_built_apart_becomes_a_companion(editor, perk, player, campaign):
    apart = create_character(player, CharacterFile(build=Build(profile=Profile(name="Hawk"))), campaign)
    Editor(editor.client, apart).set_values(DEX=18)
    hawk = build_sheet(editor, perk, start="sheet", sheet=apart.pk, move="on")
    assert (value(hawk, "DEX"), hawk.sheet.points.available) == (18, 50)
    assert Character.objects.get(pk=apart.pk).deleted_at


def test_nothing_owns_itself_or_what_is_anothers(editor, perk, owl, stranger):
    theirs = create_character(stranger, CharacterFile(build=Build()))
    for pk in (editor.character.pk, owl.character.pk, theirs.pk):
        assert "valid choice" in text_of(try_sheet(editor, perk, "sheet", sheet=pk))


def test_nesting_stops_at_its_limit(owl):
    _, flea = follower(owl, "Flea", 10)
    _, mite = follower(flea, "Mite", 5)
    assert "at most 3 deep" in text_of(try_sheet(mite, mite.add("follower", "perks")))


def test_a_vehicle_is_no_follower(editor, perk):
    boat = build_sheet(editor, editor.add("vehicles-and-bases", "perks"), "Gull", start="vehicle")
    boat.set_values(Size=3)
    assert boat.sheet.points.spent == 15
    upload = SimpleUploadedFile("gull.json", native.write(as_file(Companion.objects.get(name="Gull"))))
    assert "Follower does not pay for this kind of sheet: Vehicle" in text_of(
        try_sheet(editor, perk, "file", file=upload)
    )


def test_a_copy_has_companions_of_its_own(editor, owl, own):
    own.post("copy")
    copy = Editor(editor.client, Character.objects.get(name="Wren (copy)"))
    Editor(editor.client, copy.character.companions.get()).set_values(STR=15)
    assert (copy.sheet.companions[0].sheet.points.spent, value(owl, "STR")) == (5, 10)


def test_the_share_link_shows_it(editor, owl, own):
    owl.add("flight")
    own.post("share", shared="1")
    page = Client().get(reverse("shared", args=[editor.status.character.share_token]))
    assert "Owl Follower, on 50 points" in text_of(page)
    assert "Flight 10m" in text_of(page)


def test_it_is_open_to_exactly_those_who_may_open_its_owner(editor, owl, signed_in, gm, fellow, stranger, campaign):
    pages = ("editor", "sheet", "pdf", "history", "ledger", "export-json", "stat-block")

    def answers(user, character):
        return [signed_in(user).get(reverse(name, args=[character.pk])).status_code for name in pages]

    for shared in (False, True):
        type(campaign).objects.update(sheets_shared=shared)
        for user in (editor.character.owner, gm, fellow, stranger):
            assert answers(user, owl.character) == answers(user, editor.character), (user, shared)
    assert Editor(signed_in(gm), owl.character).try_value("STR", 11).status_code == 403


@pytest.mark.parametrize("name", ["copy", "delete", "bring-back", "share", "withdraw", "take-out", "grant", "comment"])
def test_what_is_done_to_a_whole_character_is_not_done_to_a_companion(owl, desk, name):
    for client in (owl.client, desk.client):
        assert client.post(reverse(name, args=[owl.character.pk])).status_code == 404


def test_it_is_deleted_and_brought_back_with_its_owner(editor, owl, own):
    own.post("delete")
    assert (owl.page().status_code, Desk(owl.client, owl.character).get("sheet").status_code) == (404, 404)
    assert "Owl" not in text_of(owl.client.get("/"))
    own.post("bring-back")
    assert owl.page().status_code == 200


def test_an_npcs_companion_is_every_gms_and_no_players(gm, player, campaign, signed_in, fellow):
    npc = create_character(gm, CharacterFile(build=Build(profile=Profile(name="Witch"))), campaign, kind="npc")
    _, toad = follower(Editor(signed_in(gm), npc), "Toad")
    type(campaign).objects.update(sheets_shared=True)
    assert Desk(signed_in(player), toad.character).get("sheet").status_code == 404
    campaigns.set_role(campaign, fellow, gm, is_gm=True)
    campaigns.remove_member(campaign, gm, gm)
    assert toad.page().status_code == 404
    gm.delete()
    Editor(signed_in(fellow), toad.character).set_values(STR=3)


def test_more_companions_cost_an_edit_no_more_queries(editor, perk, owl):
    def queries(strength):
        ability = editor.characteristic("STR").id
        with CaptureQueriesContext(connection) as captured:
            editor.do("change", ability=ability, field=f"value.{ability}", value=strength)
        return len(captured)

    editor.set(perk, "amount.number", 4)
    one = queries(11)
    for name in ("Cat", "Toad", "Rat"):
        build_sheet(editor, perk, name)
    assert queries(12) == one
