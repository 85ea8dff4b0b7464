"""What is stored means the same whatever becomes of the dataclasses."""

from dataclasses import dataclass, field, make_dataclass

import pytest

from rules.campaign import CampaignRules, Cap
from rules.core.stored import VERSION, Stored, codec
from rules.core.stored.schema import Tree, describe, recorded
from tests import schemas


def test_the_newest_schema_is_that_of_the_code():
    assert recorded(VERSION) == schemas.todays(), "Run `python -m tests.schemas`"


def test_what_is_stored_names_its_version_and_leaves_out_that_versions_defaults():
    rules = CampaignRules(total_points=175, cap_dc=Cap(8))
    assert Stored(CampaignRules).dump(rules) == {"@version": VERSION, "total_points": 175, "cap_dc": {"limit": 8}}


@pytest.mark.parametrize("stamp", [{}, {"@version": VERSION}])
def test_a_changed_default_changes_nothing_that_is_stored(stamp):
    cap = make_dataclass("Cap", [("limit", int | None, None), ("rise", int, 0), ("every", int, 10)], frozen=True)
    rules = make_dataclass("CampaignRules", [("total_points", int, 175), ("cap_dc", cap, cap())], frozen=True)
    later = Stored(rules)
    assert later.load(stamp) == rules(150, cap(None, 0, 25))
    assert later.load(stamp | {"cap_dc": {"limit": 8}}).cap_dc == cap(8, 0, 25)
    assert later.load(later.dump(rules())) == rules(175, cap(None, 0, 10))


def test_an_upgrade_renames_a_field_wherever_its_dataclass_is_held(monkeypatch):
    def kinds(name):
        coin = make_dataclass("Coin", [(name, int, 1)])
        return coin, make_dataclass("Purse", [("coins", list[coin], field(default_factory=list))])

    (_, old), (coin, new) = kinds("worth"), kinds("silver")
    monkeypatch.setattr(codec, "VERSION", 2)
    monkeypatch.setattr(codec, "tree_of", lambda version: Tree(describe([old if version == 1 else new])))
    monkeypatch.setattr(codec, "UPGRADES", {1: {"Coin": lambda data: {"silver": data["worth"]}}})
    assert Stored(new).load({"coins": [{}, {"worth": 10}]}) == new([coin(1), coin(10)])
    assert Stored(new).load({"@version": 2, "coins": [{"silver": 10}]}) == new([coin(10)])


def test_two_stored_dataclasses_cannot_share_a_name():
    @dataclass
    class Cap:
        rules: CampaignRules

    with pytest.raises(TypeError, match="Two stored dataclasses are called Cap"):
        describe([Cap])
