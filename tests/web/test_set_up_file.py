"""A campaign that is started from another's set-up."""

import json

import pytest
from django.urls import reverse

from builder.models import Campaign
from builder.operations.campaign_rules import change_rules
from builder.queries.libraries import campaign_library, issued_equipment
from rules.build import Build
from rules.campaign import Cap, ExtraCharacteristic, QuickStartStep
from rules.campaign.magic import MagicSystem, Requirement
from rules.campaign.template_maxima import TemplateMaxima
from rules.catalogue.fresh import with_every_characteristic
from rules.core.fields import MAX_UPLOAD
from rules.library.quick_start import surprise
from rules.sheet import make_sheet
from tests.cast import text_of
from tests.desk import import_character
from tests.guided import Librarian
from tests.rules.house import SEAFARERS
from tests.web.test_carrying import (
    RULES,
    costs,
    exported,
    upload,
)
from tests.web.test_carrying import sea as sea
from tests.web.test_carrying import tern as tern


def set_up_of(client, campaign):
    return client.get(reverse("export-set-up", args=[campaign.pk])).getvalue()


def test_a_campaign_from_a_set_up_prices_offers_and_checks_as_the_first(tern, sea, gm, stranger, signed_in):
    system = MagicSystem(key="t", name="Tides", skill="sea-lore", divisor=3, required=(Requirement(("tide-bound",)),))
    changes = {
        "magic_systems": (*RULES.magic_systems, system),
        "extra_characteristics": (ExtraCharacteristic(name="Wits", stored_as="Wit", start=5),),
        "template_maxima": (TemplateMaxima(item="tsverg", name="Tsverg", changes={"str": 3}),),
        "maxima": {"str": 15},
        "cap_spd": Cap(2),
        "quick_start_steps": (QuickStartStep(("race",), 20), QuickStartStep(("archetype",), 25)),
        "house_rules": "No boats.",
    }
    change_rules(sea, changes)
    librarian = Librarian(signed_in(gm), sea)
    librarian.change("monster-lore", text="Sea Lore 12-")
    librarian.post("library-paste", text="Wave Step: Flight 6m; Tide-Bound (-½)", kind="spell", add="")
    librarian.client.post(reverse("remove-library-item", args=[sea.pk, sea.library.get(ref="dagger").pk]))
    data = set_up_of(librarian.client, sea)
    for private in (gm.username, tern.character.owner.username, "Tern", sea.invites.get().token):
        assert f'"{private}"'.encode() not in data

    client = signed_in(stranger)
    assert upload(client, "new-campaign", data=data, field="set_up", name="Second").status_code == 302
    first, second = Campaign.objects.get(pk=sea.pk), Campaign.objects.get(name="Second")
    assert (second.rules, set_up_of(client, second)) == (first.rules, data)
    assert ([each.user for each in second.memberships.all()], second.characters.count()) == ([stranger], 0)
    assert [row.ref for row in second.library.filter(removed=True)] == ["dagger"]
    assert issued_equipment(second) == issued_equipment(first)

    def offered(campaign):
        items = campaign_library(campaign).values()
        return [
            (item.id, item.name, item.version(campaign.rules.ruleset), item.points(campaign.rules)) for item in items
        ]

    def surprised(campaign, seed):
        build = surprise(
            seed, with_every_characteristic(Build(), campaign.rules.ruleset), campaign_library(campaign), campaign.rules
        )
        sheet = make_sheet(build, campaign.rules)
        return [(row.text, row.cost) for row in sheet.rows()], [each.what for each in sheet.findings]

    assert offered(second) == offered(first)
    assert "Wave Step" in [name for _, name, _, _ in offered(second)]
    assert [surprised(second, seed) for seed in range(3)] == [surprised(first, seed) for seed in range(3)]
    report = import_character(stranger, "t.json", exported(tern, "json"), second)
    assert (costs(report.sheet), report.sheet.findings) == (costs(tern.sheet), tern.sheet.findings)


def a_set_up(**rules):
    return json.dumps({"format": "narosia-library", "version": 2, "rules": rules, "items": []}).encode()


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "it is empty"),
        (b" " * (MAX_UPLOAD + 1), "larger than 10 MB"),
        (a_set_up()[:-9], "cut short"),
        (SEAFARERS.encode(), "not a campaign’s set-up"),
        (b'{"format": "narosia-character", "version": 2}', "not a Narosia campaign set-up"),
        (b'{"format": "narosia-library", "version": 2, "items": []}', "a library and no rules"),
        (b'{"format": "narosia-library", "version": 9}', "version 9"),
        (a_set_up(total_points=10), "cannot be more"),
        (a_set_up(quick_start_steps=[{"kinds": [], "points": 5}]), "needs a kind of template"),
        (a_set_up(colour="red"), "no such field"),
        (a_set_up(maxima={"luck": 3}), "not a Characteristic"),
        (a_set_up(everyman_skills=["whistling"]), "not in the catalogue"),
        (a_set_up(changed_costs=[{"key": "whistling", "base": 1}]), "whose cost could be changed"),
        (a_set_up(house_skills=[{"key": "flight", "name": "Soaring"}]), "has “flight” already"),
        (a_set_up(banned=["x"] * 300_000), "its lists hold more"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_set_up_starts_no_campaign(gm, signed_in, data, said):
    assert said in text_of(upload(signed_in(gm), "new-campaign", data=data, field="set_up", name="Second"))
    assert not Campaign.objects.exists()


def test_a_set_up_that_names_what_is_not_there_breaks_no_page(gm, signed_in):
    data = a_set_up(
        banned=["x", "flight/x"],
        ask_first=["y"],
        characteristic_caps={"z": 3},
        magic_systems=[
            {"key": "m", "name": "M", "skill": "x", "talent": "y", "forbidden": ["z"], "required": [{"any_of": ["q"]}]}
        ],
        house_skills=[{"key": "s", "name": "Omens", "characteristic": "x"}],
        house_talents=[{"key": "t", "name": "Knack", "effect": {"kind": "characteristic", "characteristic": "x"}}],
        quick_start_steps=[{"kinds": ["clan"], "points": 900}],
    )
    client = signed_in(gm)
    upload(client, "new-campaign", data=data, field="set_up", name="Odd")
    for route in ("campaign", "campaign-rules", "house-rules", "library", "party"):
        assert client.get(reverse(route, args=[Campaign.objects.get().pk])).status_code == 200
