"""A GM's NPCs: free of a hero's limits on every page, and easy to find among hundreds."""

import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from builder.models import Character
from builder.operations import ledger
from builder.operations.campaign_rules import change_rules
from builder.operations.campaigns import bring_in, create_campaign, delete_campaign
from builder.operations.characters import as_file, create_character, delete_character
from builder.pdf import Printed, content
from builder.presenters import foe_cards
from builder.queries.approval import approval_status
from builder.queries.rule_changes import preview_rule_changes
from rules.build import Build, Profile
from rules.campaign.presets import NAROSIA, standard_maxima
from rules.formats import native
from rules.formats.file import CharacterFile
from rules.library import write_library
from rules.library.set_up import read_set_up
from tests.cast import Editor, text_of
from tests.companions import follower
from tests.desk import import_into
from tests.rules.making import buy
from tests.table import npc

_OF_A_BUDGET = re.compile(
    r"190 (spent )?of|\d left(?! over)|Left to spend|Overspent|Complications:? 0 of|over the cap|with the GM|your GM"
)


@pytest.fixture
def client(signed_in, gm):
    return signed_in(gm)


@pytest.fixture
def giant(gm, campaign):
    """STR 40 and Blast 32d6 are 190 points, in a campaign of 150 with Characteristic Maxima."""
    change_rules(campaign, {"maxima": standard_maxima()})
    campaign.refresh_from_db()
    return npc(gm, campaign, "Giant", buy("blast", name="Boulder", levels=32), str=30)


def sheet_of(character):
    return approval_status(Character.objects.get(pk=character.pk)).sheet


def filed(gm, campaign, name, **profile):
    file = CharacterFile(build=Build(profile=Profile(name=name, **profile)))
    return create_character(gm, file, campaign, kind=Character.Kind.NPC)


def listed(client, campaign, **query):
    return [str(each) for each, _ in client.get(reverse("npcs", args=[campaign.pk]), query).context["cards"]]


def test_every_page_shows_its_total_and_no_budget(client, campaign, giant):
    editor, boulder = reverse("editor", args=[giant.pk]), sheet_of(giant).part("powers").rows[0].id
    pages = [
        editor + query for query in ("", f"?open={boulder}", "?section=equipment", "?step=further", "?step=finish")
    ]
    pages += [reverse(name, args=[giant.pk]) for name in ("sheet", "review", "ledger", "stat-block")]
    pages += [reverse("party", args=[campaign.pk]) + "?show=npcs", reverse("npcs", args=[campaign.pk])]
    for url in [*pages, campaign.get_absolute_url()]:
        text = text_of(client.get(url, follow=True))
        assert "190" in text, url
        assert not _OF_A_BUDGET.search(text), url


def test_its_pdf_shows_its_total_and_no_budget(giant):
    points = content.character(Printed(sheet_of(giant)), "player", spell_cards=False)["points"]
    assert Printed(sheet_of(giant)).status == "NPC"
    assert (points["headline"], points["totals"]) == ("190 points", [["Total", "190"]])


def test_new_limits_for_the_heroes_change_nothing_for_it(campaign, giant):
    stricter = replace(campaign.rules, total_points=75, maxima={"str": 12})
    assert preview_rule_changes(campaign.characters.select_related("campaign"), stricter) == []


def test_its_file_is_held_to_the_rules_when_a_player_imports_it(signed_in, player, campaign, giant):
    hero = import_into(signed_in(player), campaign, native.write(as_file(giant)))
    assert (hero.sheet.points.spent, hero.sheet.points.available) == (210, 100)


def test_a_set_up_file_cannot_take_the_budget_from_a_campaigns_heroes():
    assert not read_set_up(write_library([], replace(NAROSIA.rules, npc=True), with_rules=True)).rules.npc


def test_it_outlives_its_campaign_as_an_npc_and_can_be_given_a_budget(client, gm, campaign, giant):
    delete_campaign(campaign, gm)
    editor = Editor(client, giant)
    assert (editor.sheet.points.spent, editor.sheet.findings) == (190, ())
    editor.set("", "budgeted", "")
    assert [each.key for each in editor.sheet.findings] == ["budget"]
    editor.do("undo")
    bring_in(giant, create_campaign(gm, "Another", NAROSIA.rules))
    assert editor.sheet.points.budgeted


def test_quick_start_fills_an_npc_as_it_would_a_hero(client, gm, campaign):
    editor = Editor(client, filed(gm, campaign, "Blank"))
    editor.do("surprise")
    assert 140 <= editor.sheet.points.spent <= 150


def test_the_list_is_searched_and_narrowed_by_group_and_tag(client, gm, campaign):
    filed(gm, campaign, "Zoë’s cook", group="Wreckers", tags=("folk",))
    filed(gm, campaign, "ann", group="wreckers", tags=("folk", "boss"), description="She hired the cook.")
    filed(gm, campaign, "Eel", group="12")
    delete_character(filed(gm, campaign, "Gone"))
    assert listed(client, campaign) == ["ann", "Eel", "Zoë’s cook"]
    assert listed(client, campaign, q=" COOK ") == ["Zoë’s cook", "ann"]
    assert listed(client, campaign, q="zoe's") == ["Zoë’s cook"]
    assert listed(client, campaign, group="WRECKERS") == ["ann", "Zoë’s cook"]
    assert listed(client, campaign, group="12") == ["Eel"]
    assert listed(client, campaign, group="Wreckers", tag="boss") == ["ann"]
    assert listed(client, campaign, tag="nothing", page="x") == []
    groups = client.get(reverse("npcs", args=[campaign.pk])).context["found"].groups
    assert [(each.name, each.count) for each in groups] == [("12", 1), ("wreckers", 2)]


def test_the_list_and_the_campaign_page_price_only_what_they_show(client, gm, campaign, monkeypatch):
    priced, make_sheet = [], foe_cards.make_sheet
    monkeypatch.setattr(foe_cards, "make_sheet", lambda build, rules: priced.append(build) or make_sheet(build, rules))

    def work(name):
        priced.clear()
        with CaptureQueriesContext(connection) as queries:
            client.get(reverse(name, args=[campaign.pk]))
        return len(queries), len(priced)

    filed(gm, campaign, "Orc 000")
    work("npcs")  # the library is read once
    (list_queries, _), (page_queries, _) = work("npcs"), work("campaign")
    Character.objects.bulk_create(
        Character(owner=gm, campaign=campaign, kind=Character.Kind.NPC, name=f"Orc {number:03}")
        for number in range(1, 300)
    )
    assert (work("npcs"), work("campaign")) == ((list_queries, 24), (page_queries, 3))
    assert listed(client, campaign, page=13) == [f"Orc {number}" for number in range(288, 300)]


def test_its_group_and_tags_are_edited_with_its_story(client, editor, giant):
    own = Editor(client, giant)
    own.set("", "group", "  The  hills ")
    own.set("", "tags", "Giant; boss")
    assert (own.sheet.profile.group, own.sheet.profile.tags) == ("The hills", ("giant", "boss"))
    assert editor.post("change", ability="", field="tags", value="hero").status_code == 422


def test_ticked_npcs_are_filed_together_and_each_can_undo_it(client, gm, campaign, character):
    ann, eel = filed(gm, campaign, "Ann", tags=("boss", "folk"), group="Old"), filed(gm, campaign, "Eel")
    url = reverse("file-npcs", args=[campaign.pk], query={"npc": [ann.pk, eel.pk, character.pk, "x", "9" * 30]})

    def filing():
        return [(sheet_of(each).profile.group, sheet_of(each).profile.tags) for each in (ann, eel, character)]

    client.post(url, {"add": "Sea", "remove": "BOSS"})
    assert filing() == [("Old", ("folk", "sea")), ("", ("sea",)), ("", ())]
    client.post(url, {"group": "Wreck"})
    Editor(client, ann).do("undo")
    assert [group for group, _ in filing()] == ["Old", "Wreck", ""]
    client.post(url, {"ungroup": "on"})
    assert [group for group, _ in filing()] == ["", "", ""]


def test_filing_that_one_npc_has_no_room_for_changes_none(client, gm, campaign):
    first, full = filed(gm, campaign, "First"), filed(gm, campaign, "Full", tags=tuple(map(str, range(20))))
    response = client.post(reverse("file-npcs", args=[campaign.pk], query={"npc": [first.pk, full.pk]}), {"add": "sea"})
    assert "up to 20 tags" in text_of(response)
    assert sheet_of(first).profile.tags == ()


def test_only_the_ticked_stand_side_by_side(client, gm, campaign):
    ann, _ = filed(gm, campaign, "Ann"), filed(gm, campaign, "Eel")
    members = client.get(reverse("party", args=[campaign.pk]), {"show": "npcs", "npc": ann.pk}).context["members"]
    assert [each.character for each in members] == [ann]


def test_surprise_me_takes_a_role_a_strength_and_the_partys_experience(client, gm, campaign, character):
    ledger.award([character], gm, 20, "A long road")
    url = reverse("new-npc", args=[campaign.pk])
    for strength in ("rabble", "hero", "party"):
        client.post(url, {"surprise": "", "role": "ranger", "strength": strength})
    rabble, hero, leader = map(sheet_of, campaign.characters.filter(kind="npc").order_by("pk"))
    assert rabble.points.spent <= 60
    assert 150 < hero.points.spent <= 170 < leader.points.spent
    assert all("Ranger" in [trait.value for trait in each.traits] for each in (rabble, hero, leader))
    assert len({each.profile.name.split()[0] for each in (rabble, hero, leader)}) == 3


def test_a_role_that_has_left_the_library_is_refused(client, campaign):
    response = client.post(reverse("new-npc", args=[campaign.pk]), {"surprise": "", "role": "dagger"}, follow=True)
    assert "That role is no longer in the library." in text_of(response)
    assert not campaign.characters.exists()


def test_its_companions_have_no_budget_either(client, giant):
    owner = Editor(client, giant)
    perk, toad = follower(owner, "Toad")
    owner.set(perk, "amount.points", 400)
    toad.set_values(STR=100, STUN=700)
    assert (toad.sheet.points.spent, owner.sheet.findings) == (90 + 340, ())
    assert "Toad 430 points" in text_of(owner.page(section="perks"))
    assert "Matching Complications" not in text_of(toad.page(section="about"))
