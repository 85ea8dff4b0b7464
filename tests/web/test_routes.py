"""Every route in the URL list, tried by everyone who must not use it.

A new route is taken to be a GM's until it is named below, so it is either covered or fails.
"""

import re
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from builder.models import Campaign, Character, LedgerEntry, Waiver
from builder.operations import approval, ledger
from builder.operations.characters import create_character, delete_character, set_portrait
from builder.operations.gm_editing import let_gm_edit
from builder.operations.party_property import set_editor
from rules.build import Build
from rules.checks.findings import digest
from rules.formats.file import CharacterFile
from tests.companions import follower
from tests.web import routes_of_encounters, routes_of_library, routes_of_play, routes_of_property

PUBLIC = {"login", "logout", "create-owner", "invite", "shared", "shared-portrait", "shared-pdf", "guide"}
PUBLIC |= {"forgotten", "reset"}
# These take no id, and show or change only what is the user's own.
ANYONE_SIGNED_IN = {"home", "clear-notices", "account", "password", "new-character", "import", "new-campaign"}
ANYONE_SIGNED_IN |= {"download-data", "delete-account", "stat-blocks", "progress"}
SITE_OWNER_ALONE = {"site", "test-mail", "people", "password-link", "hand-over"}
ANY_MEMBER = {"campaign", "leave", "bring-in", "treasure", "pass-coins", "move-piece"}
SHARED_SHEET = {"sheet", "portrait", "pdf", "companion"}
PLAYER_AND_GM = SHARED_SHEET | {
    *("export-json", "export-hdc", "stat-block"),
    *("review", "comment", "ledger", "revision", "revision-pdf", "compare", "take-out"),
}
# And everything under `edit/`.
PLAYER_ALONE = {"history", "copy", "delete", "bring-back", "share", "withdraw", "restore", "new-companion"}
PLAYER_ALONE |= {"gm-editing", "delete-for-good"}
AREAS = (routes_of_encounters, routes_of_library, routes_of_play, routes_of_property)
for area in AREAS:
    ANYONE_SIGNED_IN |= area.ANYONE_SIGNED_IN
    ANY_MEMBER |= area.ANY_MEMBER
    PLAYER_AND_GM |= area.PLAYER_AND_GM
    PLAYER_ALONE |= area.PLAYER_ALONE


def _routes(patterns, prefix=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield each.name, prefix + str(each.pattern)


ROUTES = dict(_routes(get_resolver().url_patterns))
OF_A_CHARACTER = {name for name, route in ROUTES.items() if route.startswith("characters/<")}
PLAYER_ALONE |= {name for name in OF_A_CHARACTER if "/edit/" in ROUTES[name]}
GUARDED = ROUTES.keys() - PUBLIC - ANYONE_SIGNED_IN


@pytest.fixture
def table(editor, gm, campaign, character, player):
    """A character with one of everything that an address can name."""
    editor.set_values(STR=25)
    _, owl = follower(editor)
    editor.do("submit")
    approval.waive(character, gm, digest(editor.sheet.findings), "Strong")
    ledger.ask_for(character, 5, "Brought along")
    set_portrait(character, b"jpeg")
    ids = {
        "number": 1,
        "ref": owl.character.companion.ref,
        "waiver": Waiver.objects.get().pk,
        "entry": LedgerEntry.objects.get().pk,
        "invite": campaign.invites.get().pk,
        "person": player.pk,
        "member": player.memberships.get().pk,
    }
    for area in AREAS:
        ids |= area.ids(campaign, character)
    return SimpleNamespace(character=character, campaign=campaign, ids=ids)


def address(name, table):
    ids = table.ids | {"pk": (table.character if name in OF_A_CHARACTER else table.campaign).pk}
    wanted = re.findall(r"<(?:\w+:)?(\w+)>", ROUTES[name])
    assert set(wanted) <= ids.keys(), f"Give `table` an id for each part of {ROUTES[name]}"
    return reverse(name, kwargs={key: ids[key] for key in wanted})


def everything_stored():
    return [list(model.objects.order_by("pk").values()) for model in apps.get_app_config("builder").get_models()]


def answers(client, name, table):
    """To a GET and a POST, leaving out a method that the route never takes."""
    url = address(name, table)
    return {client.get(url).status_code, client.post(url).status_code} - {405}


def assert_refused(client, names, table, statuses):
    before = everything_stored()
    found = {name: answers(client, name, table) for name in sorted(names)}
    assert {name: got for name, got in found.items() if not got or not got <= statuses} == {}
    assert everything_stored() == before


def test_every_route_has_a_name_of_its_own_and_the_lists_name_only_routes():
    assert len(ROUTES) == len(list(_routes(get_resolver().url_patterns)))
    assert ROUTES.keys() >= PUBLIC | ANYONE_SIGNED_IN | ANY_MEMBER | PLAYER_AND_GM | PLAYER_ALONE
    assert [name for name in ANYONE_SIGNED_IN if "<" in ROUTES[name]] == []


def test_every_route_but_the_public_ones_needs_a_sign_in(table):
    for name in ROUTES.keys() - PUBLIC:
        for send in (Client().get, Client().post):
            assert send(address(name, table))["Location"].startswith(reverse("login")), name


def test_every_route_is_a_404_to_a_stranger_even_one_who_runs_a_campaign(signed_in, stranger, table):
    client = signed_in(stranger)
    client.post(reverse("new-campaign"), {"name": "Elsewhere"})
    Campaign.objects.update(sheets_shared=True)
    assert_refused(client, GUARDED, table, {404})


def test_every_gm_action_refuses_the_player(signed_in, player, table):
    assert_refused(signed_in(player), GUARDED - ANY_MEMBER - PLAYER_AND_GM - PLAYER_ALONE, table, {403, 404})


def test_what_is_the_site_owners_is_a_404_even_to_another_gm_of_their_campaign(signed_in, player, fellow, table):
    fellow.memberships.update(is_gm=True)
    for person in (player, fellow):
        assert_refused(signed_in(person), SITE_OWNER_ALONE, table, {404})


def test_a_gm_cannot_do_what_is_the_players_alone(signed_in, gm, table):
    assert_refused(signed_in(gm), PLAYER_ALONE, table, {403, 404})


def test_a_gm_who_may_edit_still_cannot_do_the_rest_and_loses_it_all_when_stopped(signed_in, gm, fellow, table):
    let_gm_edit(table.character, gm.memberships.get().pk)
    client, editing = signed_in(gm), {name for name in OF_A_CHARACTER if "/edit/" in ROUTES[name]}
    allowed = (editing | {"history", "new-companion"}) - {"submit", "set-portrait"}
    assert_refused(client, PLAYER_ALONE - allowed, table, {403, 404})
    assert_refused(signed_in(fellow), OF_A_CHARACTER, table, {404})
    for name in ("editor", "history", "search", "explain", "suggestions"):
        assert client.get(address(name, table)).status_code == 200, name
    let_gm_edit(table.character, None)
    assert_refused(client, PLAYER_ALONE, table, {403, 404})


def test_a_fellow_player_reads_only_sheets_and_only_where_they_are_shared(signed_in, fellow, table):
    client = signed_in(fellow)
    assert_refused(client, OF_A_CHARACTER, table, {404})
    Campaign.objects.update(sheets_shared=True)
    assert_refused(client, OF_A_CHARACTER - SHARED_SHEET, table, {404})
    set_portrait(table.character, b"")
    assert [answers(client, name, table) for name in ("sheet", "pdf")] == [{200}, {200}]


def test_a_deleted_character_is_a_404_to_all_but_its_player(signed_in, gm, player, fellow, stranger, table):
    let_gm_edit(table.character, gm.memberships.get().pk)
    delete_character(table.character)
    for person in (gm, fellow, stranger):
        assert_refused(signed_in(person), {"bring-back", "delete-for-good"}, table, {404})
    assert answers(signed_in(player), "delete-for-good", table) == {200}


def test_an_npc_is_hidden_from_players_on_every_route(signed_in, gm, player, table):
    Campaign.objects.update(sheets_shared=True)
    table.character = create_character(gm, CharacterFile(build=Build()), table.campaign, kind=Character.Kind.NPC)
    assert_refused(signed_in(player), OF_A_CHARACTER, table, {404})


def test_the_partys_ship_is_read_by_members_built_by_its_editors_and_hidden_from_strangers(
    signed_in, gm, player, fellow, stranger, table
):
    table.character = Character.objects.get(pk=table.ids["sheet"])
    set_editor(table.character.party_property, player, gm, may_edit=True)
    reading = SHARED_SHEET | {"export-json", "export-hdc", "stat-block", "history", "odds"}
    building = {name for name in OF_A_CHARACTER if "/edit/" in ROUTES[name]} | {"new-companion", "play", "play-do"}
    assert_refused(signed_in(stranger), OF_A_CHARACTER, table, {404})
    assert_refused(signed_in(fellow), OF_A_CHARACTER - reading - {"editor"}, table, {404})
    assert_refused(signed_in(fellow), {"editor"}, table, {302})
    assert_refused(signed_in(player), OF_A_CHARACTER - reading - building, table, {404})
    assert_refused(signed_in(gm), {"ledger", "award", "grant"}, table, {404})
    for name in reading - {"portrait", "companion"}:
        assert signed_in(fellow).get(address(name, table)).status_code == 200, name


def test_the_same_addresses_do_answer_the_gm(signed_in, gm, table):
    """Otherwise the refusals above could come from a wrong address."""
    client = signed_in(gm)
    for name in GUARDED - PLAYER_ALONE - {"pdf", "revision-pdf", "party-pdf"}:
        with transaction.atomic():
            url = address(name, table)
            first = client.get(url).status_code
            assert (client.post(url).status_code if first == 405 else first) in (200, 302, 409, 422), name
            transaction.set_rollback(True)


def test_every_file_is_under_a_page_for_signing_in_to_lead_to():
    files = [route for route in ROUTES.values() if route and not route.endswith("/")]
    assert ROUTES["pdf"] in files
    assert {f"{route.rpartition('/')[0]}/" for route in files} <= set(ROUTES.values())
