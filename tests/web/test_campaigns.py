"""A campaign's rules, its people, and its party."""

from dataclasses import replace
from datetime import timedelta
from fractions import Fraction
from io import BytesIO

import pytest
from django.urls import reverse
from django.utils import timezone
from pypdf import PdfReader

from builder.models import Campaign, Character, Invite, Membership
from builder.operations.accounts import hand_over
from builder.operations.campaign_rules import change_rules
from builder.operations.campaigns import create_campaign, join
from builder.operations.characters import create_character
from rules.build import Build, Profile
from rules.campaign import Cap, ExtraCharacteristic
from rules.campaign.presets import NAROSIA, PRESETS
from rules.formats.file import CharacterFile
from tests.cast import Editor, text_of
from tests.desk import Desk, form_on, import_into, rules_of, save_rules
from tests.table import Seat


def at(name, campaign, *args):
    return reverse(name, args=[campaign.pk, *args])


def seat(campaign, user):
    return campaign.memberships.get(user=user).pk


def test_a_campaign_needs_only_a_name(signed_in, stranger):
    page = signed_in(stranger).post(reverse("new-campaign"), {"name": "Mine"}, follow=True)
    assert Campaign.objects.get().rules == NAROSIA.rules
    assert "150 points with 50" in text_of(page)
    assert "suggestions, not Narosia’s own table" in text_of(page)


def test_a_campaign_starts_from_any_preset_with_its_own_budget(signed_in, stranger):
    signed_in(stranger).post(reverse("new-campaign"), {"name": "M", "preset": "standard-heroic", "total_points": 200})
    assert Campaign.objects.get().rules == replace(PRESETS["standard-heroic"].rules, total_points=200)


def test_saving_the_rules_untouched_changes_nothing_shown_or_not(desk, campaign):
    faith = ExtraCharacteristic(name="Faith", start=3, cost=Fraction(1, 2), has_roll=True)
    odd = {"banned": ("analyze", "analyze-sense"), "maxima": {"str": 18}, "extra_characteristics": (faith,)}
    change_rules(campaign, odd | {"starting_silver": 7, "house_rules": "One\n\nTwo"})
    before = rules_of(campaign)
    assert save_rules(desk.client, campaign, confirm=False).status_code == 302
    assert rules_of(campaign) == before


def test_rules_are_read_as_a_gm_types_them(desk, campaign):
    typed = {"banned": " mind control ,DESOLIDIFICATION\r\n\r\nArmor-Piercing; ", "everyman_skills": "stealth, Stealth"}
    extra = {"extra-0-name": "Faith", "extra-0-cost": "½", "cap_dc_limit": "", "cap_ocv_limit": 9, "roll_high": "on"}
    save_rules(desk.client, campaign, **typed, **extra, armour_counts=None)
    rules = rules_of(campaign)
    assert rules.banned == ("mind-control", "desolidification", "armor-piercing")
    assert rules.everyman_skills == ("stealth", "stealth")
    assert rules.extra_characteristics == (ExtraCharacteristic(name="Faith", cost=Fraction(1, 2)),)
    assert (rules.cap_dc.limit, rules.cap_ocv, rules.roll_high, rules.armour_counts) == (
        None,
        Cap(9, 1, 25),
        True,
        False,
    )


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"banned": "Mind Contrl"}, "Did you mean Mind Control?"),
        ({"everyman_skills": "Blast"}, "no skill “Blast”"),
        ({"spell_divisor": 0}, "greater than or equal to 1"),
        ({"extra-0-name": "str"}, "already a Characteristic"),
        ({"extra-0-name": "Faith", "extra-0-cost": "lots"}, "not a number"),
    ],
)
def test_a_mistake_in_the_rules_is_named_and_loses_nothing_else(desk, campaign, changes, cause):
    page = text_of(save_rules(desk.client, campaign, house_rules="No dragons", **changes))
    assert cause in page
    assert "No dragons" in page
    assert rules_of(campaign) == NAROSIA.rules


def test_the_gm_sees_whom_a_change_affects_before_it_is_saved(desk, editor, campaign, fellow):
    create_character(fellow, CharacterFile(build=Build(profile=Profile(name="Untouched"))), campaign)
    editor.set_values(STR=20)
    preview = save_rules(desk.client, campaign, confirm=False, cap_primary_limit=18)
    assert "Wren Warning STR is 20, over the cap of 18" in text_of(preview)
    assert "Untouched" not in text_of(preview)
    url = at("campaign-rules", campaign)
    again = desk.client.post(url, form_on(preview, url) | {"cap_primary_limit": 17})
    assert rules_of(campaign) == NAROSIA.rules
    desk.client.post(url, form_on(again, url))
    assert rules_of(campaign).cap_primary.limit == 17


def test_a_change_to_what_str_costs_in_end_is_an_effect(desk, campaign):
    assert "Strike: END 2 → 1" in text_of(save_rules(desk.client, campaign, confirm=False, str_per_end=10))


def test_one_gm_does_not_overwrite_anothers_rules_unwarned(desk, campaign):
    url = at("campaign-rules", campaign)
    stale = form_on(desk.client.get(url), url)
    save_rules(desk.client, campaign, house_rules="No dragons")
    assert "changed after you opened" in text_of(desk.client.post(url, stale))
    assert rules_of(campaign).house_rules == "No dragons"


def test_a_preset_fills_in_the_form_and_keeps_the_house_rules(desk, campaign):
    change_rules(campaign, {"house_rules": "No dragons"})
    url = at("campaign-rules", campaign)
    form = form_on(desk.client.get(url, {"preset": "standard-heroic"}), url)
    assert (form["total_points"], form["use_maxima"], form["house_rules"].strip()) == ("175", "on", "No dragons")


def test_an_invite_link_stops_working_when_revoked_or_expired(desk, signed_in, stranger, campaign):
    desk.client.post(at("new-invite", campaign))
    revoked, expired = Invite.objects.all()
    desk.client.post(at("revoke-invite", campaign, revoked.pk))
    assert signed_in(stranger).get(expired.get_absolute_url()).status_code == 200
    Invite.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert [signed_in(stranger).post(each.get_absolute_url()).status_code for each in (revoked, expired)] == [404, 404]
    assert not stranger.memberships.exists()


def test_a_campaign_keeps_one_gm_and_its_npcs_when_another_leaves(desk, gm, player, campaign):
    desk.client.post(at("new-npc", campaign), {"name": "Corrow"})
    for url in (at("leave", campaign), at("set-role", campaign, seat(campaign, gm))):
        assert "needs a GM" in text_of(desk.client.post(url, {"role": "player"}, follow=True))
    desk.client.post(at("set-role", campaign, seat(campaign, player)), {"role": "gm"})
    desk.client.post(at("leave", campaign))
    npc = Character.objects.get(name="Corrow")
    assert (Membership.objects.get().user, npc.owner, npc.campaign) == (player, player, campaign)
    assert desk.client.get(npc.get_absolute_url()).status_code == 404
    assert not Invite.objects.exists()


@pytest.mark.parametrize("how", ["taken out", "left", "removed", "deleted"])
def test_a_character_that_leaves_keeps_its_numbers_and_revisions(desk, own, editor, player, campaign, how):
    change_rules(campaign, {"total_points": 200, "maxima": {"str": 20}})
    editor.set_values(STR=22)
    desk.grant("Blast 4d6")
    desk.award(7)
    editor.do("submit")
    client, url = {
        "taken out": (own.client, own.url("take-out")),
        "left": (own.client, at("leave", campaign)),
        "removed": (desk.client, at("remove-member", campaign, seat(campaign, player))),
        "deleted": (desk.client, at("delete-campaign", campaign)),
    }[how]
    assert client.post(url, follow=True).status_code == 200
    now = editor.status
    assert (now.character.campaign, now.sheet.points.spent, now.sheet.points.available) == (None, 14, 157)
    assert not now.draft.rules.in_campaign
    assert "Revision 1 withdrawn" in text_of(own.get("review"))
    assert "+7 A good session" in text_of(own.get("ledger"))
    assert desk.get("review").status_code == 404
    assert "Review Wren" not in text_of(desk.client.get("/"))


def test_someone_removed_is_told_and_cannot_return_by_the_old_link(desk, editor, player, campaign):
    link = Invite.objects.get().get_absolute_url()
    desk.client.post(at("remove-member", campaign, seat(campaign, player)))
    assert "gm removed you from The Salt Road" in text_of(editor.client.get("/"))
    assert editor.client.post(link).status_code == 404
    assert "removed you" not in text_of(editor.client.post(reverse("clear-notices"), follow=True))


def test_news_goes_once_its_page_is_opened_or_is_gone(desk, editor, gm, player, campaign):
    desk.post("take-out")
    hand_over(gm, player)
    desk.client.post(at("set-role", campaign, seat(campaign, player)), {"role": "gm"})
    assert player.notices.count() == 3
    for page in (editor.character.get_absolute_url(), reverse("people")):
        editor.client.get(page)
    desk.client.post(at("delete-campaign", campaign))
    assert [each.text for each in player.notices.all()] == [
        "gm deleted the campaign The Salt Road. Your characters are still yours."
    ]


def test_a_new_gm_sees_nothing_of_the_last_campaign_and_is_asked_for_its_experience(
    desk, own, editor, signed_in, stranger, player
):
    desk.grant("Blast 4d6")
    desk.award(7, "Secret deed")
    desk.post("comment", text="Secret word")
    editor.set_values(STR=25)
    editor.do("submit")
    desk.approve(1, reason="Secret reason")
    own.post("take-out")
    other = create_campaign(stranger, "Elsewhere", NAROSIA.rules)
    join(other, player)
    own.client.post(at("bring-in", other), {"character": editor.character.pk})

    now, new = editor.status, Desk(signed_in(stranger), editor.character)
    assert (now.label, now.sheet.points.spent, now.sheet.points.experience) == ("Draft", 35, 0)
    assert [finding.key for finding in now.findings.open] == ["cap:str"]
    pages = " ".join(text_of(new.get(name)) for name in ("review", "ledger", "compare"))
    assert "asks for 7 experience" in pages
    assert not any(word in pages for word in ("Secret", "Revision 1", "Salt Road"))
    assert {new.get("revision", 1).status_code, new.get("compare", **{"from": 1}).status_code} == {404}
    own.post("take-out")
    assert editor.sheet.points.experience == 7


def test_only_ones_own_character_can_be_brought_in(signed_in, fellow, stranger, campaign):
    theirs = create_character(stranger, CharacterFile(build=Build()))
    signed_in(fellow).post(at("bring-in", campaign), {"character": theirs.pk})
    assert not campaign.characters.exists()


def test_players_find_each_others_sheets_only_if_the_campaign_allows_and_never_an_npc(
    desk, signed_in, fellow, campaign
):
    desk.client.post(at("new-npc", campaign), {"name": "Corrow"})
    client = signed_in(fellow)
    assert "Wren" not in text_of(client.get(campaign.get_absolute_url()))
    save_rules(desk.client, campaign, sheets_shared="on")
    page = text_of(client.get(campaign.get_absolute_url()))
    assert ("Wren" in page, "Corrow" in page, "invite" in page.lower()) == (True, False, False)
    assert b"/review/" not in client.get(desk.url("sheet")).content


def test_findings_are_printed_only_for_the_player_and_the_gm(desk, own, editor, signed_in, fellow, campaign, client):
    editor.set_values(STR=200)
    own.post("share", shared="1")
    save_rules(desk.client, campaign, sheets_shared="on")
    link = reverse("shared-pdf", args=[editor.status.character.share_token])

    def lists_findings(reader, url):
        pages = PdfReader(BytesIO(reader.get(url, {"edition": "gm"}).content)).pages
        return any("Overspent by" in page.extract_text() for page in pages)

    readers = (own.client, desk.client, signed_in(fellow))
    assert [lists_findings(each, desk.url("pdf")) for each in readers] == [True, True, False]
    assert not lists_findings(client, link)


def test_a_very_long_name_does_not_bury_the_gms_pages(desk, editor, gm, campaign):
    editor.set("", "name", "W" * 2000)
    editor.do("submit")
    seat = Seat(desk.client, gm, campaign)
    seat.run("add", **{f"copies-{editor.character.pk}": 1})
    for url in (reverse("home"), campaign.get_absolute_url(), at("award-party", campaign), at("table", campaign)):
        page = text_of(desk.client.get(url))
        assert ("W" * 30 in page, "W" * 100 in page) == (True, False), url
    assert editor.sheet.profile.name == "W" * 2000


def test_only_a_gm_can_import_an_npc(desk, editor, campaign):
    assert import_into(desk.client, campaign, b"Stealth", "a.txt", npc="on").character.kind == "npc"
    assert import_into(editor.client, campaign, b"Stealth", "b.txt", npc="on").character.kind == "player"
    create_campaign(editor.character.owner, "Their own", NAROSIA.rules)
    assert import_into(editor.client, campaign, b"Stealth", "c.txt", npc="on").character.name == "b"


def test_the_party_stands_side_by_side_on_the_page_and_in_print(desk, editor, signed_in, fellow, campaign):
    ash = Editor(
        signed_in(fellow), create_character(fellow, CharacterFile(build=Build(profile=Profile(name="Ash"))), campaign)
    )
    desk.client.post(at("new-npc", campaign), {"name": "Corrow"})
    editor.write("Stealth\nPsychological Complication: Fears the sea (Common, Strong)")
    editor.do("submit")
    desk.approve(1)
    ash.write("Stealth 13-")
    ash.set_values(STR=25)
    page = text_of(desk.client.get(at("party", campaign)))
    for said in ("STR 23 25 (2 over) 10", "Stealth Ash 13- , Wren 11-", "Fears the sea", "Characteristics 15 Skills 7"):
        assert said in page
    Desk(desk.client, ash.character).waive("Half giant")
    assert "25 (waived)" in text_of(desk.client.get(at("party", campaign)))

    def printed(name, **query):
        return [
            each.extract_text() for each in PdfReader(BytesIO(desk.client.get(at(name, campaign), query).content)).pages
        ]

    (one_page,) = printed("gm-sheet-pdf")
    for text in (page, one_page, " ".join(printed("party-pdf"))):
        assert ("Ash" in text, "Wren" in text, "Corrow" in text) == (True, True, False)
    assert all("Wren" in each and "Approved" in each for each in printed("party-pdf", show="approved"))
    assert "Corrow" in printed("gm-sheet-pdf", show="npcs")[0]


def test_an_empty_party_says_so_instead_of_printing(signed_in, gm, campaign):
    assert "no character to print" in text_of(signed_in(gm).get(at("party-pdf", campaign), follow=True))
