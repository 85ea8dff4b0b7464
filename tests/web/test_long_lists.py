"""Pages of an old campaign read and price only what they show."""

import html
import json
import re
from contextlib import contextmanager
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.text import slugify

from builder.models import Character, Comment, LedgerEntry
from builder.operations import approval, ledger
from builder.operations.characters import create_character, delete_character
from builder.operations.encounters.preparing import create_encounter
from builder.operations.library import set_removed
from builder.operations.notices import tell
from builder.presenters.filing import ON_A_PAGE
from builder.presenters.rule_effects import MOST_NPCS as CHECKED_NPCS
from builder.presenters.setting_up import MOST_NPCS
from builder.queries.house_entries import holders_of
from rules.build import Build, Profile
from rules.formats.file import CharacterFile
from tests.cast import text_of
from tests.companions import build_sheet
from tests.desk import save_rules


def many(owner, count, campaign=None, **options):
    files = (CharacterFile(build=Build(profile=Profile(name=f"Extra {number:02}"))) for number in range(count))
    return [create_character(owner, file, campaign, **options) for file in files]


@pytest.fixture
def npcs(gm, campaign):
    return many(gm, ON_A_PAGE + 2, campaign, kind=Character.Kind.NPC)


@contextmanager
def rows_read():
    """Each SELECT is run again, and counted."""
    counts = []

    def counting(execute, sql, params, many, context):
        if sql.startswith("SELECT"):
            execute(sql, params, many, context)
            counts.append(len(context["cursor"].fetchall()))
        return execute(sql, params, many, context)

    with connection.execute_wrapper(counting):
        yield counts


def follow(client, response, label, within=""):
    (address,) = re.findall(rf'href="([^"]*{within})">{label}<', response.content.decode())
    address = html.unescape(address).partition("#")[0]
    return client.get(response.request["PATH_INFO"] + address if address.startswith("?") else address)


def weeks_pass(character, gm, weeks):
    """Each leaves an award, a revision, a comment and a waiver that has ended."""
    for _ in range(weeks):
        first = character.revisions.order_by("number")[0]
        number = character.revisions.count() + 1
        first.pk, first.number = None, number
        first.save()
        common = {"character": character, "campaign": character.campaign}
        LedgerEntry.objects.create(points=1, reason=f"Week {number}.", **common)
        Comment.objects.create(author=gm, text=f"Remark {number}.", **common)
        character.waivers.create(campaign=character.campaign, stored_finding={}, ended_at=first.submitted_at)


@pytest.fixture
def approved(character, gm):
    approval.submit(character)
    approval.approve(character, 1, gm)
    return character


def test_no_page_reads_more_rows_as_the_weeks_pass(signed_in, gm, player, campaign, approved):
    gms, players = signed_in(gm), signed_in(player)
    pages = [(gms, reverse(name, args=[campaign.pk])) for name in ("campaign", "party", "table", "treasure")]
    pages += [(players, reverse(name, args=[approved.pk])) for name in ("sheet", "editor", "review", "play", "ledger")]
    pages += [(players, "/")]

    def counts():
        found = {}
        for client, url in pages:
            client.get(url)
            with rows_read() as read:
                assert client.get(url).status_code == 200
            found[url] = sum(read)
        return found

    weeks_pass(approved, gm, 45)
    before = counts()
    weeks_pass(approved, gm, 10)
    assert all(before.values())
    assert counts() == before


def test_older_revisions_comments_and_awards_are_a_page_away(signed_in, gm, approved):
    weeks_pass(approved, gm, 45)
    client = signed_in(gm)
    review = client.get(reverse("review", args=[approved.pk]))
    assert "Revision 46 " in text_of(review)
    assert "Revision 34 " not in text_of(review)
    assert re.findall(r"Remark (\d+)", text_of(review)) == [str(each) for each in range(7, 47)]
    assert "Revision 34 " in text_of(follow(client, review, "Older", "#revisions"))
    assert re.findall(r"Remark (\d+)", text_of(follow(client, review, "Older", "#comments"))) == list("23456")

    # A refused form is answered at its own address, from which the links must still lead to the list.
    refused = client.post(reverse("award", args=[approved.pk]), {})
    assert re.findall(r"(\d+) in all", text_of(refused)) == [str(each) for each in range(45, 20, -1)]
    older = follow(client, refused, "Older", "#awards")
    assert re.findall(r"(\d+) in all", text_of(older)) == [str(each) for each in range(20, 0, -1)]


def test_home_prices_one_page_and_still_tells_what_waits(signed_in, gm, player, campaign, approved, loaded):
    (returned,) = many(player, 1, campaign)
    approval.submit(returned)
    approval.send_back(returned, 1, gm)
    ledger.award([approved], gm, 2, "The ford")
    extras = many(player, ON_A_PAGE + 1)
    loaded.clear()
    page = text_of(signed_in(player).get("/"))
    assert loaded == {each.pk for each in (approved, returned, *extras[1:])}
    assert "The GM returned Extra 00" in page
    assert re.search(r"Wren has \d+ points to spend", page)


def test_paging_at_home_keeps_the_search_and_survives_a_deletion(signed_in, player, character):
    extras, client = many(player, ON_A_PAGE + 1), signed_in(player)

    def names(response):
        return [str(each.character) for each in response.context["statuses"]]

    first = client.get("/", {"q": "extra"})
    assert names(follow(client, first, "Next")) == ["Extra 00"]
    assert names(client.get("/", {"q": "SALT road"}, headers={"HX-Request": "true"})) == ["Wren"]
    delete_character(extras[0])
    assert names(follow(client, first, "Next")) == names(first)
    assert "None of your characters matches" in text_of(client.get("/", {"q": "nobody"}))


def test_npcs_stand_side_by_side_a_page_at_a_time(signed_in, gm, campaign, npcs, loaded):
    client = signed_in(gm)
    first = client.get(reverse("party", args=[campaign.pk]), {"show": "npcs"})
    assert loaded == {each.pk for each in npcs[:ON_A_PAGE]}
    assert [each.character for each in follow(client, first, "Next").context["members"]] == npcs[ON_A_PAGE:]


def test_the_table_lists_the_latest_npcs_and_finds_the_rest(signed_in, gm, player, campaign, npcs):
    def listed(user=gm, **query):
        page = signed_in(user).get(reverse("table", args=[campaign.pk]), query).content.decode()
        return [int(each) for each in re.findall(r'name="copies-(\d+)"', page)]

    assert listed() == [each.pk for each in npcs[-MOST_NPCS:]]
    assert listed(npc_query="extra 01") == [npcs[1].pk]
    assert listed(npc_query="extra 01", counted=[npcs[0].pk, "x"]) == [npcs[0].pk, npcs[1].pk]
    assert listed(player, npc_query="extra", counted=npcs[0].pk) == []


def test_new_rules_are_tried_on_the_latest_npcs_and_the_rest_are_counted(signed_in, gm, campaign, npcs, loaded):
    client = signed_in(gm)
    preview = save_rules(client, campaign, confirm=False, total_points=175)
    assert loaded == {each.pk for each in npcs[-CHECKED_NPCS:]}
    assert f"also apply to {len(npcs) - CHECKED_NPCS} older NPCs" in text_of(preview)
    save_rules(client, campaign, total_points=175)
    campaign.refresh_from_db()
    assert campaign.rules.total_points == 175


def test_encounters_are_paged_and_searched(signed_in, gm, campaign):
    made = [create_encounter(campaign, f"Ambush {number:02}") for number in range(ON_A_PAGE + 1)]
    client, url = signed_in(gm), reverse("encounters", args=[campaign.pk])
    assert list(follow(client, client.get(url), "Next").context["encounters"]) == made[-1:]
    assert list(client.get(url, {"q": "ambush 07"}).context["encounters"]) == [made[7]]
    assert "No encounter matches" in text_of(client.get(url, {"q": "dragon"}, headers={"HX-Request": "true"}))


def test_the_holders_of_an_entry_are_found_without_reading_any_sheet(editor, campaign, npcs, loaded):
    build_sheet(editor, editor.write("Follower (50 points)")).write("Flight 12m; Gestures (-1/4)")
    loaded.clear()
    assert [holders_of(campaign, key) for key in ("flight", "gestures", "blast")] == [[editor.character]] * 2 + [[]]
    assert not loaded


@pytest.mark.parametrize("name", ["library", "bestiary"])
def test_a_library_is_read_again_only_after_a_change(signed_in, gm, campaign, name):
    client, url = signed_in(gm), reverse(name, args=[campaign.pk])
    client.get(url)
    with rows_read() as read:
        client.get(url)
    assert sum(read) < 10
    set_removed(campaign, campaign.library.all(), removed=True)
    assert client.get(url).context["cards"] == []


def test_removed_entries_are_paged_and_stay_open(signed_in, gm, campaign):
    set_removed(campaign, campaign.library.all(), removed=True)
    client = signed_in(gm)
    first = client.get(reverse("library", args=[campaign.pk]))
    second = follow(client, first, "Next", "#removed")
    pages = [set(re.findall(r"/(\d+)/bring-back/", each.content.decode())) for each in (first, second)]
    assert len(pages[0]) == len(pages[1]) == len(pages[0] | pages[1]) / 2 == 60
    assert 'id="removed" open' in second.content.decode()


def test_older_news_is_a_page_away(signed_in, gm):
    for number in range(ON_A_PAGE + 10):
        tell([gm], f"Tidings {number}.")
    client = signed_in(gm)
    first = client.get("/")
    told = re.findall(r"Tidings (\d+)", text_of(first) + text_of(follow(client, first, "Older", "#news")))
    assert told == [str(each) for each in reversed(range(ON_A_PAGE + 10))]


def test_clearing_the_news_leaves_what_came_after_the_page_was_opened(signed_in, gm):
    tell([gm], "Read.")
    client = signed_in(gm)
    sent = re.findall(r'name="(until)" value="([^"]+)"', client.get("/").content.decode())
    tell([gm], "Unread.")
    client.post(reverse("clear-notices"), dict(sent))
    assert [each.text for each in gm.notices.all()] == ["Unread."]


def test_the_data_download_takes_no_query_for_each_character(signed_in, player, character):
    client = signed_in(player)

    def queries():
        with CaptureQueriesContext(connection) as made:
            archive = ZipFile(BytesIO(client.get(reverse("download-data")).getvalue()))
        files = (name for name in archive.namelist() if name.startswith("characters/"))
        return len(made), {name: json.loads(archive.read(name))["build"]["profile"]["name"] for name in files}

    queries()
    for_one, _ = queries()
    extras = many(player, 30)
    for_all, names = queries()
    assert for_all - for_one <= 5
    assert names == {f"characters/{slugify(each.name)}-{each.pk}.json": each.name for each in (character, *extras)}
