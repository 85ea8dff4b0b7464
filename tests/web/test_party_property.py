"""The party's ship or keep: its budget, its editors, and what becomes of both."""

import io
from dataclasses import replace
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from builder.models import Campaign, Character, PartyProperty
from builder.operations import campaigns
from builder.operations.accounts import delete_account
from builder.operations.campaign_rules import change_rules
from builder.operations.characters import as_file, bring_back, copy_character, create_character, delete_character
from builder.queries.rule_changes import preview_rule_changes
from builder.transfer.takeout import archive
from rules.build import walk
from rules.campaign.campaign_rules import Cap
from rules.campaign.fresh_builds import fresh_build
from rules.campaign.presets import NAROSIA
from rules.formats import native
from rules.formats.file import CharacterFile
from tests.cast import Editor, text_of
from tests.companions import build_sheet, follower, try_sheet
from tests.desk import Desk, form_on, import_into
from tests.party_property import address, approve, let_edit, new_ship, put_in, try_ship
from tests.table import Seat, built, npc


@pytest.fixture
def ship(signed_in, gm, campaign):
    return new_ship(signed_in(gm), campaign)


@pytest.fixture
def second(signed_in, fellow, campaign):
    return Editor(signed_in(fellow), built(fellow, campaign, "Bram"))


@pytest.fixture
def funded(ship, editor, gm):
    """Wren has paid 10 for an approved share of 50."""
    put_in(editor, ship, 10)
    approve(editor, gm)
    return ship


def budget(ship):
    return ship.sheet.points.available


def perk_of(hero):
    return next(each for each in walk(hero.status.draft.build.abilities) if each.key == "vehicles-and-bases")


def shares_page(hero, ship):
    return text_of(hero.client.get(address("shares", ship)))


def test_its_budget_is_the_approved_shares_and_the_gms_points(funded, editor, second, gm):
    put_in(second, funded, 4)
    assert "Bram Not yet submitted 20 points" in shares_page(editor, funded)
    second.do("submit")
    assert "Bram Waiting for approval 20 points" in shares_page(editor, funded)
    assert budget(funded) == 50
    approve(second, gm)
    funded.client.post(address("set-terms", funded), {"from_gm": 30})
    assert (budget(funded), editor.sheet.points.spent, second.sheet.points.spent) == (100, 10, 4)
    page = shares_page(editor, funded)
    assert "20 from Bram + 50 from Wren + 30 from the GM = 100 Total Points" in page
    assert "Wren pays 10 character points 50" in page


def test_a_share_counts_as_last_approved(funded, editor, gm):
    put_in(editor, funded, 2, submit="")
    assert (budget(funded), editor.status.state) == (50, "waiting")
    assert "a change to 60 points" in shares_page(editor, funded)
    approve(editor, gm)
    editor.arrange(perk_of(editor).id, "off")
    assert budget(funded) == 60
    approve(editor, gm)
    assert budget(funded) == 0


def test_a_share_that_is_sent_twice_is_added_once_and_can_be_undone(ship, editor):
    for _ in range(2):
        put_in(editor, ship, 3, token="once")
    assert editor.sheet.points.spent == 3
    editor.do("undo")
    assert editor.sheet.points.spent == 0


@pytest.mark.parametrize("cost", ["0", "-1", "1.5", "lots", "", "99999999"])
def test_a_share_needs_a_whole_number_of_points(ship, editor, cost):
    assert 'id="id_cost_error"' in put_in(editor, ship, cost).content.decode()
    assert editor.sheet.points.spent == 0


def test_nobody_spends_anothers_points(ship, editor, second):
    assert "Choose one of your own" in text_of(put_in(second, ship, 3, hero=editor.character.pk))
    assert editor.sheet.points.spent == 0


def test_a_perk_names_it_instead_of_a_sheet_of_its_own(ship, editor, gm):
    key, perk = ship.character.party_property.key, editor.add("vehicles-and-bases", "perks")
    editor.set(perk, "amount.number", 2)
    editor.set(perk, "share_in", key)
    assert (editor.row(perk).title, editor.row(perk).cost) == ("Vehicles & Bases: Gull", 5)
    assert "Build its sheet" not in text_of(editor.page(open=perk))
    assert "no sheet of its own" in text_of(try_sheet(editor, perk, "vehicle"))
    editor.do("submit")
    assert "It puts 25 points into the party’s Gull" in text_of(Desk(ship.client, editor.character).get("review"))
    editor.set(perk, "share_in", "")
    build_sheet(editor, perk, "Dinghy", "vehicle")
    assert "Remove that first" in text_of(editor.post("change", ability=perk, field="share_in", value=key))


def test_a_perk_cannot_name_another_campaigns(ship, editor, gm):
    other = new_ship(ship.client, campaigns.create_campaign(gm, "Elsewhere", NAROSIA.rules, ()), "Tern")
    perk, key = editor.add("vehicles-and-bases", "perks"), other.character.party_property.key
    assert editor.post("change", ability=perk, field="share_in", value=key).status_code == 422


def test_its_staff_are_divided_by_five_only_once(signed_in, gm, campaign):
    keep = new_ship(signed_in(gm), campaign, start="base", from_gm=250)
    follower(keep, "Guards", 100)
    assert (keep.sheet.points.spent, keep.sheet.points.left) == (20, 150)


def test_the_bans_and_caps_hold_and_the_gm_sees_the_findings(ship, gm, campaign):
    change_rules(campaign, {"banned": ("flight",), "cap_spd": Cap(3)})
    ship.add("flight")
    ship.set_values(SPD=4)
    findings = [each.what for each in ship.sheet.findings]
    assert [any(word in each for each in findings) for word in ("Flight", "SPD", "Overspent")] == [True] * 3
    page = shares_page(ship, ship)
    assert all(each in page for each in findings)
    assert "put more points into it" in page
    assert f"{len(findings)} warnings" in text_of(ship.client.get(campaign.get_absolute_url()))


def test_the_heroes_budget_is_not_its_own_when_the_rules_change(funded, campaign):
    ships = Character.objects.filter(pk=funded.character.pk)
    assert preview_rule_changes(ships, replace(campaign.rules, total_points=300)) == []


def test_one_gms_terms_do_not_overwrite_anothers(ship):
    opened = form_on(ship.client.get(address("shares", ship)), address("set-terms", ship))
    ship.client.post(address("set-terms", ship), opened | {"from_gm": 80})
    ship.client.post(address("set-terms", ship), opened | {"matching_complications": 10})
    assert budget(ship) == 70


def test_an_editor_edits_under_their_own_name_until_the_gm_stops_them(funded, editor, second, player):
    theirs = Editor(editor.client, funded.character)
    assert theirs.try_value("Size", 2).status_code == 404
    let_edit(funded, player)
    theirs.set_values(Size=3)
    theirs.do("undo")
    theirs.set_values(Size=2)
    assert "Size: 0 → 2 player," in text_of(second.client.get(reverse("history", args=[funded.character.pk])))
    let_edit(funded, player, may=False)
    assert theirs.try_value("Size", 4).status_code == 404
    assert theirs.page().url == funded.character.get_absolute_url()
    assert (funded.sheet.points.spent, budget(funded)) == (10, 50)


def test_an_editor_builds_its_crew_and_every_member_reads_them(funded, editor, second, player):
    let_edit(funded, player)
    _, cook = follower(Editor(editor.client, funded.character), "Cook", 25)
    cook.set_values(STR=12)
    assert "Cook" in text_of(second.client.get(cook.character.get_absolute_url()))
    assert Editor(second.client, cook.character).try_value("STR", 13).status_code == 404


def test_the_experience_that_its_crew_bring_waits_for_the_gm(ship, editor, player, campaign):
    let_edit(ship, player)
    theirs = Editor(editor.client, ship.character)
    veteran = native.write(CharacterFile(build=replace(fresh_build("character", campaign.rules), experience=40)))
    perk = theirs.add("follower", "perks")
    mate = build_sheet(theirs, perk, "Mate", "file", file=SimpleUploadedFile("mate.json", veteran))
    assert mate.sheet.points.experience == 0
    assert "Mate asks for 40 experience" in text_of(ship.client.get(campaign.get_absolute_url()))
    Desk(ship.client, mate.character).post("accept-experience", mate.character.ledger.get().pk)
    assert mate.sheet.points.experience == 40


def test_it_has_no_party_column_and_takes_no_award(ship, editor, campaign):
    for name in ("party", "award-party", "treasure"):
        assert "Gull" not in text_of(ship.client.get(reverse(name, args=[campaign.pk])))
    for client in (ship.client, editor.client):
        assert client.get(campaign.get_absolute_url()).content.decode().count(">Gull</a>") == 1


def test_it_begins_from_an_npc_without_the_gms_notes(signed_in, gm, campaign):
    build = fresh_build("base", campaign.rules, "Black Tower")
    build = replace(build, profile=replace(build.profile, tactics="A trapdoor", notes=("Cursed",)), experience=7)
    tower = create_character(gm, CharacterFile(build=build), campaign, kind=Character.Kind.NPC)
    Editor(signed_in(gm), tower).set_values(Size=6)
    keep = new_ship(signed_in(gm), campaign, name="", start="npc", npc=tower.pk)
    profile, points = keep.sheet.profile, keep.sheet.points
    assert (profile.name, profile.tactics, profile.notes) == ("Black Tower", "", ())
    assert (points.spent, points.available) == (12, 0)


def test_it_begins_from_the_file_of_a_vehicle_and_of_no_person(ship, campaign, character):
    def upload(sheet):
        return SimpleUploadedFile("it.json", native.write(as_file(sheet)))

    ship.set_values(Size=4)
    assert new_ship(ship.client, campaign, start="file", file=upload(ship.character)).sheet.points.spent == 20
    assert "that is a character" in text_of(try_ship(ship.client, campaign, "file", file=upload(character)))
    assert "cannot be used" in text_of(try_ship(ship.client, campaign, "file", file=SimpleUploadedFile("a.hdc", b"x")))
    assert PartyProperty.objects.count() == 2


def test_a_hero_who_leaves_has_plain_points_and_no_right_to_edit(funded, editor, player, campaign, gm):
    let_edit(funded, player)
    campaigns.remove_member(campaign, player, gm)
    assert (budget(funded), perk_of(editor).share_in, editor.sheet.points.spent) == (0, None, 10)
    Desk(editor.client, editor.character).post("restore", 1)
    assert perk_of(editor).share_in is None
    campaigns.join(campaign, player)
    assert not funded.character.can_be_edited_by(player)


def test_a_deleted_heros_share_comes_back_with_it(funded, character):
    delete_character(character)
    assert budget(funded) == 0
    bring_back(character)
    assert budget(funded) == 50


def test_a_copy_an_export_and_an_import_have_plain_points(funded, editor, character, player, campaign):
    copy = Editor(editor.client, copy_character(character, player))
    key = funded.character.party_property.key.encode()
    for name in ("export-json", "export-hdc"):
        assert key not in editor.client.get(reverse(name, args=[character.pk])).content
    with_share = CharacterFile(build=editor.status.draft.build, rules=campaign.rules)
    imported = import_into(editor.client, campaign, native.write(with_share))
    alone = Editor(editor.client, create_character(player, with_share))
    assert [(perk_of(each).share_in, each.sheet.points.spent) for each in (copy, imported, alone)] == [(None, 10)] * 3


def test_a_deleted_ship_comes_back_with_its_shares_and_editors(funded, editor, player):
    let_edit(funded, player)
    Desk(funded.client, funded.character).post("delete")
    assert editor.client.get(address("shares", funded)).status_code == 404
    assert "Gull, which has been deleted" in text_of(editor.page(open=perk_of(editor).id))
    assert "The GM deleted Gull" in text_of(editor.client.get("/"))
    assert editor.status.state == "approved"
    Desk(funded.client, funded.character).post("bring-back")
    Editor(editor.client, funded.character).set_values(Size=1)
    assert budget(funded) == 50


def test_a_copy_of_it_has_no_shares(funded, gm):
    assert budget(Editor(funded.client, copy_character(funded.character, gm))) == 0


def test_the_gm_keeps_it_with_its_budget_when_the_campaign_is_deleted(editor, signed_in, gm, campaign):
    ship = new_ship(signed_in(gm), campaign)  # after the hero
    put_in(editor, ship, 10)
    approve(editor, gm)
    campaigns.delete_campaign(campaign, gm)
    ship.set_values(Size=1)
    assert (budget(ship), perk_of(editor).share_in, PartyProperty.objects.count()) == (50, None, 0)


@pytest.mark.parametrize("for_good", [False, True], ids=["steps down", "deletes their account"])
def test_it_stays_with_the_campaign_when_its_gm_goes(signed_in, gm, fellow, campaign, for_good):
    campaigns.set_role(campaign, fellow, gm, is_gm=True)
    ship = new_ship(signed_in(fellow), campaign, from_gm=100)
    follower(ship, "Cook", 25)
    if for_good:
        delete_account(fellow)
    else:
        campaigns.set_role(campaign, fellow, fellow, is_gm=False)
        assert ship.try_value("Size", 1).status_code == 404
    Editor(signed_in(gm), ship.character).set_values(Size=2)
    assert (ship.sheet.points.spent, budget(ship), len(ship.sheet.companions)) == (15, 80, 1)


@pytest.mark.django_db(transaction=True)
def test_a_backup_holds_its_shares_and_its_editors(funded, player, tmp_path):
    let_edit(funded, player)
    call_command("backup", tmp_path / "site.narosia")
    PartyProperty.objects.all().delete()
    call_command("restore", tmp_path / "site.narosia", "--overwrite")
    assert budget(funded) == 50
    assert funded.status.character.can_be_edited_by(player)


def test_it_is_in_each_members_download(ship, player, gm, stranger):
    def files(user):
        return [name for name in ZipFile(io.BytesIO(archive(user).read())).namelist() if "gull" in name]

    assert [len(files(each)) for each in (player, gm, stranger)] == [1, 1, 0]


def test_in_a_fight_its_figures_are_no_secret_and_its_editors_run_it(signed_in, ship, gm, player, fellow, campaign):
    ship.set_values(BODY=17, DEX=25)
    npc(gm, campaign, "Pirate")
    let_edit(ship, player)
    desk, helm, deck = (Seat(signed_in(each), each, campaign) for each in (gm, player, fellow))
    assert 'id="property-' in desk.board()
    desk.add_to_fight(Gull=1, Pirate=1)
    desk.run("begin")
    gull = desk.fighter("Gull")
    assert gull.side == "player"
    assert "BODY 17 of 17" in deck.sees().partition("Gull")[2]
    assert "no such character" in deck.refusal("table-do", "hold", who=gull.id)
    helm.do("hold", who=gull.id)
    assert helm.page(ship.character, seen=helm.stamp(ship.character)).status_code == 204
    assert "STUN 0" not in helm.sees(ship.character)
    seen = deck.stamp()
    ship.set_values(BODY=18)
    assert deck.stamp() != seen
    delete_character(ship.character)
    assert [who.name for who in desk.scene.fight.combatants] == ["Pirate"]


def test_no_page_takes_more_queries_for_more_ships_and_shares(funded, editor, second, gm, campaign):
    def counts():
        found = []
        for url in (campaign.get_absolute_url(), address("shares", funded), funded.character.get_absolute_url()):
            editor.client.get(url)
            with CaptureQueriesContext(connection) as queries:
                editor.client.get(url)
            found.append(len(queries))
        return found

    before = counts()
    for ship in (funded, new_ship(funded.client, Campaign.objects.get(), "Tern")):
        put_in(second, ship, 2)
    approve(second, gm)
    assert counts() == before
