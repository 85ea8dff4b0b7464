"""A waiver covers one breach, of one thing, once."""

from io import BytesIO

import pytest
from django.urls import reverse
from pypdf import PdfReader

from builder.models import Waiver
from builder.operations.campaign_rules import change_rules
from rules.campaign import Cap
from tests.cast import text_of
from tests.desk import form_on, save_rules

HOLY_FIRE = "Holy Fire: Blast 10d6; 1 Charge"


@pytest.fixture(autouse=True)
def _only_the_cap_on_damage(campaign):
    """With 100 points to spend, and no Complications needed."""
    changes = {"cap_attack_points": Cap(), "cap_dc": Cap(8), "total_points": 100, "matching_complications": 0}
    change_rules(campaign, changes)


def still_open(editor):
    return [finding.what for finding in editor.status.findings.open]


def waived(editor):
    return [finding.what for finding in editor.status.findings.waived]


def approved_with(desk, editor, reason="Only once a day"):
    editor.do("submit")
    desk.approve(editor.status.waiting.number, reason=reason)
    assert editor.status.label == "Approved"


def printed(response):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(BytesIO(response.content)).pages).split())


def test_each_attack_over_the_cap_needs_a_waiver_of_its_own(desk, editor):
    editor.write(HOLY_FIRE)
    desk.waive("Only once a day")
    editor.write("Gut Ripper: RKA 3d6+1")
    editor.do("submit")
    assert "1 open, 1 waived" in text_of(desk.get("review"))
    assert still_open(editor) == ["Gut Ripper can reach 10 DC, over the cap of 8"]
    assert desk.approve(1).status_code == 409


def test_a_waiver_is_not_handed_on_when_experience_raises_the_cap(desk, editor, campaign):
    change_rules(campaign, {"cap_dc": Cap(7, 1, 10)})
    bolt = editor.write("Fire Bolt: Blast 8d6")
    approved_with(desk, editor)
    desk.award(10)
    editor.write("Death Ray: Blast 9d6")
    editor.set(bolt, "levels", 9)
    assert (len(still_open(editor)), waived(editor)) == (2, [])


def test_a_breach_cannot_grow_with_its_cap(desk, editor, campaign):
    change_rules(campaign, {"cap_dc": Cap(8, 1, 10)})
    fire = editor.write(HOLY_FIRE)
    desk.waive("Two over")
    desk.award(10)
    assert waived(editor) == ["Holy Fire can reach 10 DC, over the cap of 9"]
    editor.set(fire, "levels", 11)
    assert still_open(editor) == ["Holy Fire can reach 11 DC, over the cap of 9"]


def overspend_by_4(desk, editor):
    editor.write("Flight 104m")
    approved_with(desk, editor, "Pay it back")
    assert waived(editor) == ["Overspent by 4"]


@pytest.mark.parametrize(("award", "bought", "over"), [(4, "Flight 4m", 4), (2, "Flight 2m", 4)])
def test_an_award_does_not_make_room_for_a_second_overspend(desk, editor, campaign, award, bought, over):
    change_rules(campaign, {"cap_other_points": Cap()})
    overspend_by_4(desk, editor)
    desk.award(award)
    editor.write(bought)
    assert still_open(editor) == [f"Overspent by {over}"]


def test_an_overspend_that_the_player_has_mended_is_not_allowed_again(desk, editor, campaign):
    change_rules(campaign, {"cap_other_points": Cap()})
    overspend_by_4(desk, editor)
    editor.set(editor.sheet.part("powers").rows[0].id, "levels", 100)
    editor.write("Tunneling 1m through 1 PD material")
    assert (len(still_open(editor)), waived(editor)) == (1, [])
    assert "Pay it back" in text_of(desk.get("revision", 1))


def test_undo_and_switching_off_cost_no_waiver(desk, editor):
    fire = editor.write(HOLY_FIRE)
    desk.waive("Only once a day")
    editor.arrange(fire, "remove")
    editor.do("undo")
    editor.arrange(fire, "off")
    editor.write("Stealth")
    editor.arrange(fire, "on")
    assert (still_open(editor), len(waived(editor))) == ([], 1)


def test_going_back_to_just_what_was_approved_brings_its_waiver_back(desk, own, editor):
    fire = editor.write(HOLY_FIRE)
    approved_with(desk, editor)
    editor.arrange(fire, "remove")
    editor.write("Stealth")
    own.post("restore", 1)
    assert (editor.status.label, still_open(editor)) == ("Approved", [])


def test_another_power_in_the_place_of_a_waived_one_is_a_new_breach(desk, editor, campaign):
    change_rules(campaign, {"cap_resistant": Cap(4)})
    stone = editor.write("Stoneskin: Resistant Protection (6 PD)")
    desk.waive("It is slow to cast")
    editor.write("Ironskin: Resistant Protection (6 PD)")
    editor.arrange(stone, "remove")
    assert still_open(editor) == ["Resistant PD is 6, over the cap of 4"]


def test_a_waiver_does_not_wait_for_a_character_that_has_left(desk, own, editor, campaign):
    editor.write(HOLY_FIRE)
    desk.waive("Only once a day")
    own.post("take-out")
    own.client.post(reverse("bring-in", args=[campaign.pk]), {"character": editor.character.pk})
    assert len(still_open(editor)) == 1


def test_ending_a_waiver_does_not_uncover_an_earlier_one(desk, editor):
    fire = editor.write(HOLY_FIRE)
    approved_with(desk, editor)
    editor.set(fire, "levels", 11)
    desk.waive("Stronger still")
    editor.set(fire, "levels", 10)
    desk.post("end-waiver", Waiver.objects.get(ended_at=None).pk)
    assert len(still_open(editor)) == 1


def test_every_page_and_pdf_tells_a_waived_breach_from_an_open_one(desk, editor, campaign):
    editor.write(HOLY_FIRE)
    approved_with(desk, editor)
    assert "Waived Only once a day" in text_of(desk.get("revision", 1))
    party = desk.client.get(reverse("party-pdf", args=[campaign.pk]), {"edition": "gm", "show": "approved"})
    for response in (desk.get("pdf", edition="gm"), desk.get("revision-pdf", 1, edition="gm"), party):
        assert "Waived. Only once a day" in printed(response)
    assert "Only once a day" not in printed(desk.get("pdf"))
    gm_sheet = reverse("gm-sheet-pdf", args=[campaign.pk])
    assert "10 waived" in printed(desk.client.get(gm_sheet))

    editor.write("Gut Ripper: RKA 3d6")
    editor.write("Flight 40m")
    # 50 Active Points ÷ 3 for one Charge, + 45 + 40.
    assert "102 of 100 ▲" in printed(desk.client.get(gm_sheet))
    assert "10 ▲" in printed(desk.client.get(gm_sheet))
    assert "102 of 100 (over)" in text_of(desk.client.get(reverse("party", args=[campaign.pk])))


@pytest.mark.parametrize("change", [{"cap_dc": Cap(6)}, {"total_points": 30}, {"banned": ("blast",)}])
def test_approve_is_refused_when_the_rules_changed_while_the_page_was_open(desk, editor, campaign, change):
    editor.write("Fire Bolt: Blast 8d6")
    editor.do("submit")
    page = desk.get("review")
    change_rules(campaign, change)
    refusal = desk.approve(1, page)
    assert ("nothing was approved" in text_of(refusal), editor.status.approved) == (True, None)
    desk.approve(1, refusal)
    assert (editor.status.approved.number, len(still_open(editor))) == (1, 1)


def test_approve_is_refused_when_the_rules_changed_a_second_time(desk, editor, campaign):
    editor.do("submit")
    change_rules(campaign, {"total_points": 120})
    page = desk.get("review")
    change_rules(campaign, {"total_points": 130})
    assert desk.approve(1, page).status_code == 409


def test_a_change_of_rules_is_tried_on_the_approved_revision_and_its_player_is_told(desk, editor, campaign, player):
    bolt = editor.write("Fire Bolt: Blast 8d6")
    approved_with(desk, editor)
    editor.set(bolt, "levels", 6)
    player.notices.all().delete()
    preview = save_rules(desk.client, campaign, confirm=False, cap_dc_limit=7)
    assert "revision 1, approved Warning Fire Bolt can reach 8 DC, over the cap of 7" in text_of(preview)
    assert not player.notices.exists()

    url = reverse("campaign-rules", args=[campaign.pk])
    desk.client.post(url, form_on(preview, url))
    assert "revision 1 of Wren now breaks them: Fire Bolt can reach 8 DC" in text_of(editor.client.get("/"))
    party = desk.client.get(reverse("party", args=[campaign.pk]), {"show": "approved"})
    assert "Damage Classes 7 8 (1 over)" in text_of(party)


def test_a_change_of_rules_that_touches_nobody_is_no_news(desk, editor, campaign, player):
    save_rules(desk.client, campaign, cap_dc_limit=7)
    assert not player.notices.exists()
