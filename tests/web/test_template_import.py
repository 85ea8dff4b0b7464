"""A GM takes a HERO Designer template as house rules."""

import re
from fractions import Fraction
from html import unescape

import pytest
from django.urls import reverse

from builder.models import Campaign
from builder.operations.campaign_rules import change_rules
from rules.campaign import ChangedCost
from tests.cast import text_of
from tests.desk import form_on
from tests.rules.choosing import hdc_text
from tests.rules.house import SEAFARERS
from tests.web.test_carrying import upload


def save(client, campaign, report):
    hidden = re.findall(r'name="(based_on|shown|template)" value="([^"]*)"', report.content.decode())
    return client.post(reverse("save-template", args=[campaign.pk]), {name: unescape(text) for name, text in hidden})


@pytest.mark.parametrize("data", [SEAFARERS.encode("utf-16"), hdc_text(SEAFARERS, "").encode()], ids=["hdt", "hdc"])
def test_a_gm_reads_what_a_template_would_do_before_it_is_saved(editor, campaign, gm, signed_in, data):
    editor.set_values(STR=15)
    client = signed_in(gm)
    report = upload(client, "import-template", campaign.pk, data=data)
    for said in ("Starting value is 8, not 10.", "Soulfire: a new Power", "These rules affect 1 character."):
        assert said in text_of(report)
    assert "STR 15 → 13" in text_of(report)
    assert editor.sheet.points.spent == 5
    assert save(client, campaign, report).status_code == 302
    assert (editor.sheet.points.spent, editor.characteristic("STR").value.most) == (10, 13)
    saved = Campaign.objects.get(pk=campaign.pk).rules
    assert save(client, campaign, report).status_code == 302
    assert "nothing to save" in text_of(upload(client, "import-template", campaign.pk, data=data))
    assert Campaign.objects.get(pk=campaign.pk).rules == saved


def test_a_report_is_shown_again_if_the_rules_changed_meanwhile(campaign, gm, signed_in):
    client = signed_in(gm)
    report = upload(client, "import-template", campaign.pk, data=SEAFARERS.encode())
    change_rules(campaign, {"changed_costs": (ChangedCost("flight", per_level=Fraction(5)),)})
    again = save(client, campaign, report)
    assert "It replaces yours" in text_of(again)
    assert not Campaign.objects.get(pk=campaign.pk).rules.house_entries
    save(client, campaign, again)
    assert Campaign.objects.get(pk=campaign.pk).rules.house_entries


def test_a_templates_steps_outlast_the_forms(campaign, gm, signed_in):
    client = signed_in(gm)
    save(client, campaign, upload(client, "import-template", campaign.pk, data=SEAFARERS.encode()))
    before = Campaign.objects.get(pk=campaign.pk).rules
    rules, cost = reverse("campaign-rules", args=[campaign.pk]), reverse("changed-cost", args=[campaign.pk])
    for url, action in ((rules, rules), (f"{cost}?entry=ability:end", None)):
        assert client.post(url, form_on(client.get(url), action)).status_code == 302
    assert Campaign.objects.get(pk=campaign.pk).rules == before
