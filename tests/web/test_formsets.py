"""The rows of Extra Characteristics and of Quick Start's steps."""

import pytest
from django.urls import reverse

from builder.operations.campaign_rules import change_rules
from rules.campaign import ExtraCharacteristic
from tests.cast import text_of
from tests.desk import form_on, rules_of


@pytest.mark.parametrize(("route", "prefix"), [("campaign-rules", "extra-"), ("quick-start-steps", "step-")])
def test_a_page_that_sends_no_rows_drops_none_however_often_it_is_sent(desk, campaign, route, prefix):
    change_rules(campaign, {"extra_characteristics": (ExtraCharacteristic(name="Faith"),)})
    before, url = rules_of(campaign), reverse(route, args=[campaign.pk])
    opened = form_on(desk.client.get(url), url)
    refused = desk.client.post(url, {name: value for name, value in opened.items() if not name.startswith(prefix)})
    again = desk.client.post(url, form_on(refused, url))
    assert "This page is out of date" in text_of(refused)
    assert "This page is out of date" in text_of(again)
    assert rules_of(campaign) == before


def test_a_row_is_kept_when_another_gm_has_saved_the_same_row_meanwhile(desk, campaign):
    url = reverse("quick-start-steps", args=[campaign.pk])
    omen = {"step-5-kinds": "Omen", "step-5-points": 0, "step-5-picks": 1}
    opened = form_on(desk.client.get(url), url) | omen
    desk.client.post(url, opened)
    told = desk.client.post(url, opened)
    assert desk.client.post(url, form_on(told, url)).status_code == 302
    assert rules_of(campaign).quick_start_steps[-1].kinds == ("omen",)


def test_errors_in_a_cap_a_maximum_and_a_row_are_shown_together(desk, campaign):
    url = reverse("campaign-rules", args=[campaign.pk])
    wrong = {"cap_dc_limit": "x", "maximum_str": -1, "extra-0-name": "STR"}
    page = text_of(desk.client.post(url, form_on(desk.client.get(url), url) | wrong))
    for message in ("Nothing is saved yet", "Enter a whole number", "equal to 0", "already a Characteristic"):
        assert message in page
