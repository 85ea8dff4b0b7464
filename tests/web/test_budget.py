import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from builder.models import Campaign, Character
from builder.operations.campaign_rules import change_rules
from rules.build import Build
from rules.campaign import CampaignRules
from rules.formats import hdc, native
from rules.formats.file import CharacterFile
from tests.cast import Editor, text_of
from tests.desk import save_rules

REFUSAL = "Matching Complications (50) are part of the Total Points (40), so they cannot be more."


def test_the_rules_refuse_more_matching_complications_than_total_points(desk, campaign):
    assert REFUSAL in text_of(save_rules(desk.client, campaign, total_points=40))
    assert Campaign.objects.get().rules.total_points == 150
    save_rules(desk.client, campaign, total_points=50)
    assert Campaign.objects.get().rules.total_points == 50


def test_such_rules_still_open_once_they_are_stored(desk, campaign, editor):
    change_rules(campaign, {"total_points": 40})
    assert "40 points with 50" in text_of(desk.client.get(reverse("campaign-rules", args=[campaign.pk])))
    assert editor.sheet.points.available == 40 - 50


@pytest.mark.parametrize("page", ["new-character", "new-campaign"])
def test_a_new_budget_is_checked_with_the_figure_that_was_left_empty(signed_in, stranger, page):
    assert REFUSAL in text_of(signed_in(stranger).post(reverse(page), {"name": "Wren", "total_points": 40}))
    assert (Character.objects.count(), Campaign.objects.count()) == (0, 0)


def test_a_budget_that_choosing_a_campaign_hides_does_not_stand_in_the_way(signed_in, player, campaign):
    signed_in(player).post(reverse("new-character"), {"name": "Wren", "total_points": 40, "campaign": campaign.pk})
    assert Character.objects.get().campaign == campaign


def test_a_lone_characters_own_budget_is_checked(signed_in, stranger):
    client = signed_in(stranger)
    client.post(reverse("new-character"), {"name": "Wren"})
    editor = Editor(client, Character.objects.get())
    assert REFUSAL in text_of(editor.post("change", field="total_points", value=40))
    assert editor.sheet.points.total == 150


@pytest.mark.parametrize("write", [native.write, hdc.write])
def test_a_file_with_such_a_budget_opens_as_it_is_and_can_be_corrected(signed_in, stranger, write):
    client, data = signed_in(stranger), write(CharacterFile(build=Build(), rules=CampaignRules(total_points=40)))
    assert REFUSAL in text_of(client.post(reverse("import"), {"uploads": [SimpleUploadedFile("a", data)]}, follow=True))
    editor = Editor(client, Character.objects.get())
    editor.do("change", field="literacy_free", value="on")
    assert (editor.sheet.points.total, editor.sheet.points.matching) == (40, 50)
    editor.do("change", field="matching_complications", value=10)
    assert editor.sheet.points.matching == 10
