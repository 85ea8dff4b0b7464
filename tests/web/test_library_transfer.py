"""A library exported from one campaign and imported into another."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.models import Campaign
from builder.operations.campaign_rules import change_rules
from builder.operations.campaigns import create_campaign
from rules.campaign import NAROSIA_STEPS, QuickStartStep
from rules.campaign.presets import NAROSIA, PRESETS
from rules.library.files import starter_creatures
from tests.cast import text_of
from tests.guided import Librarian
from tests.rules.making import STANDARD

STEPS = (QuickStartStep(("race", "guild"), 40), QuickStartStep(("archetype",), 30, picks=2))


@pytest.fixture
def first(signed_in, gm, campaign):
    librarian = Librarian(signed_in(gm), campaign)
    change_rules(campaign, {"quick_start_steps": STEPS, "starting_silver": 0})
    librarian.change("longsword", name="Arming Sword", summary="", price="")
    librarian.change("shaper", name="Mage")
    librarian.change("magpie", kind="disposition")
    librarian.post("remove-library-item", "dagger")
    librarian.post("library-paste", text="Longsword: HKA 2d6\nDagger: HKA 1d6", kind="equipment", add="")
    librarian.post("remove-library-item", "ranger")
    librarian.post("new-library-item", name="Masons", kind="guild", text="Climbing", suits="Mage")
    return librarian


@pytest.fixture
def second(first, gm):
    return Librarian(first.client, create_campaign(gm, "Elsewhere", NAROSIA.rules))


def exported(librarian):
    return librarian.client.get(librarian.url("library-export")).content


def upload(librarian, data, **values):
    return text_of(librarian.post("library-import", upload=SimpleUploadedFile("a.json", data), **values))


def quick_start(librarian):
    rules = Campaign.objects.get(pk=librarian.campaign.pk).rules
    return rules.quick_start_steps, rules.starting_silver


def contents(librarian):
    return [
        (ref, each.kind, each.name, each.summary, each.suits, each.version(STANDARD))
        for ref, each in librarian.items.items()
    ]


def file_with(**fields):
    items = [{"id": "a", "name": "A", "kind": "race"}]
    return json.dumps({"format": "narosia-library", "version": 2, "items": items} | fields).encode()


@pytest.mark.parametrize("box", [{}, {"over_own": "on"}])
def test_a_new_campaign_ends_up_with_the_same_library_and_quick_start(first, second, box):
    said = upload(second, exported(first), **box)
    assert contents(second) == contents(first)
    assert quick_start(second) == (STEPS, 0)
    for part in ("Added: Longsword, Masons.", "Longsword (now Arming Sword)", "Removed: Ranger.", "now 0, and was 250"):
        assert part in said
    entries = len(first.items) + len(starter_creatures())
    assert f"Library entries: {entries} there already." in upload(second, exported(first), **box)
    assert exported(second) == exported(first)


def test_a_library_with_everything_removed_travels_too(first, second):
    for ref in ("dagger", "longsword-2", "masons"):
        first.post("remove-library-item", ref)
    first.post("remove-unofficial")
    upload(second, exported(first))
    assert second.items == {}


def test_a_campaign_loses_none_of_its_own(first, second):
    change_rules(second.campaign, {"quick_start_steps": STEPS[:1], "starting_silver": 99})
    second.change("ranger", summary="Ours.")
    second.change("longsword", price="1 silver")
    second.change("fighter", name="Soldier")
    second.post("remove-library-item", "rapier")
    second.post("new-library-item", name="Masons", kind="guild", text="Stealth", suits="Shaper")
    own = {ref: second.items[ref].version(STANDARD) for ref in ("ranger", "longsword", "fighter", "masons")}

    said = upload(second, exported(first))
    items = second.items
    assert {ref: items[ref].version(STANDARD) for ref in own} == own
    assert ("rapier" in items, items["fighter"].name, items["masons"].suits) == (False, "Soldier", ("Mage",))
    assert not any("Fighter" in (item.name, *item.suits) for item in items.values())
    assert quick_start(second) == (STEPS[:1], 99)
    assert "Quick Start keeps your own steps" in said

    upload(second, exported(first), over_own="on")
    assert quick_start(second) == (STEPS, 0)


def test_steps_that_the_campaign_cannot_afford_are_left_out(first, gm):
    small = Librarian(first.client, create_campaign(gm, "Small", PRESETS["skilled-normal"].rules))
    assert "These steps take 70 points, and a character has 50." in upload(small, exported(first))
    assert quick_start(small)[0] == PRESETS["skilled-normal"].rules.quick_start_steps


@pytest.mark.parametrize("kinds", [[], ["finish"], ["race", "race"], ["a/b"]])
def test_steps_that_the_form_would_refuse_are_left_out(second, kinds):
    assert "were left out" in upload(second, file_with(quick_start_steps=[{"kinds": kinds, "points": 1}]))
    assert quick_start(second)[0] == NAROSIA_STEPS


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"starting_silver": -1}, "starting_silver"),
        ({"removed": "dagger"}, "removed"),
        ({"silver": 1}, "there is no such field"),
        ({"extra_characteristics": [{"name": "STR"}]}, "needs its own name"),
        ({"starting_silver": 1, "items": [{"name": "A", "kind": "race"}]}, "item 1: id"),
    ],
)
def test_a_bad_file_changes_nothing(second, fields, cause):
    before = exported(second)
    assert cause in upload(second, file_with(**fields)).partition("was not imported")[2][:120]
    assert exported(second) == before


def test_a_version_1_file_changes_only_what_it_states(second):
    sword = {"key": "killing-attack-hth", "name": "Longsword", "section": "equipment", "levels": 2}
    data = file_with(version=1, items=[{"name": "Longsword", "kind": "equipment", "abilities": [sword]}])
    assert "Library entries: 1 replaced. Replaced: Longsword." in upload(second, data)
    assert (second.items["longsword"].price(STANDARD), quick_start(second)) == (45, (NAROSIA_STEPS, 250))
