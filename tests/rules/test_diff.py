from dataclasses import fields, replace
from fractions import Fraction

import pytest

from rules.build import Ability, Adder, Build, FormerEntry, Origin, Original, Profile, Scope, Share
from rules.review.diff import Difference, compare
from rules.sheet import make_sheet
from tests.rules.making import CAMPAIGN, build_of, buy, mod, stat

BOLT = buy("blast", name="Bolt", levels=6, modifiers=(mod("beam"), mod("no-knockback")))
STEALTH = buy("stealth")


def diff(old, new, rules=CAMPAIGN):
    old, new = (build_of(*each) if isinstance(each, list) else each for each in (old, new))
    return compare(old, make_sheet(old, CAMPAIGN), new, make_sheet(new, rules))


def summary(found):
    return {(change.kind, change.id, change.points) for change in found.changes}


def test_added_removed_and_changed_with_their_points():
    charm = buy("charm", levels=1)
    found = diff([BOLT, STEALTH], [replace(BOLT, levels=9), charm])
    # 30 ÷ 1½ becomes 45 ÷ 1½.
    assert summary(found) == {("changed", BOLT.id, 10), ("added", charm.id, 5), ("removed", STEALTH.id, -3)}
    assert found.points == 12
    assert Difference("Levels", "6", "9") in found.changes[0].details
    assert Difference("Damage Classes", "6", "9") in found.measures


def test_order_and_what_a_file_carried_are_no_change():
    shuffled = replace(BOLT, modifiers=BOLT.modifiers[::-1], hdc=Original(attributes={"POSITION": "3"}))
    assert not diff([BOLT, STEALTH], [STEALTH, shuffled])


def test_a_characteristic_and_the_skill_that_it_lifts():
    dex, stealth = diff([STEALTH], [STEALTH, stat("dex", 3)]).changes
    assert (dex.before, dex.after, dex.points, dex.knock_on) == ("DEX 10", "DEX 13", 6, False)
    assert (stealth.details, stealth.knock_on) == ((Difference("Roll", "11-", "12-"),), True)


def test_a_characteristic_left_out_is_one_at_its_starting_value():
    assert not diff(Build(), build_of())


def test_a_move_into_a_multipower():
    reserve = buy("multipower", name="Magic", amounts={"reserve": 30})
    [change] = diff([reserve, BOLT], [replace(reserve, members=(BOLT,))]).changes
    assert (change.kind, change.points) == ("moved", 2 - 20)
    assert change.details[0] == Difference("Place", "Powers", "Powers: Magic")


def test_a_part_is_paid_for_once():
    whole = buy("compound-power", members=(BOLT,))
    found = diff([whole], [replace(whole, members=(replace(BOLT, levels=9),))])
    assert summary(found) == {("changed", whole.id, 10), ("changed", BOLT.id, 0)}


def test_profile_and_budget():
    new = build_of(profile=Profile(name="Ilsa"), experience=5)
    found = diff(build_of(), new, replace(CAMPAIGN, total_points=900))
    assert found.profile == (Difference("Name", "", "Ilsa"),)
    assert {Difference("Experience", "0", "5"), Difference("Total Points", "1000", "900")} <= set(found.budget)


NOT_CHOICES = ("id", "members", "hdc", "off", "guessed")
OTHER_VALUES = {
    "key": "flash",
    "base": Fraction(0),
    "per_level": Fraction(5),
    "level_size": 1,
    "adders": (Adder(key="custom", label="Free"),),
    "modifiers": (mod("beam", comment="rarely"), mod("no-knockback")),
    "amounts": {"dc": 3},
    "training": "everyman",
    "counts": "never",
    "applies_to": Scope(classes=("hth",)),
    "locations": (3, 4, 5),
    "adjusts": ("str",),
    "damage_kinds": ("fire",),
    "section": "equipment",
    "share_in": Share(key="k", name="Gull"),
    "origin": Origin(item="bolt", version="1", name="Fire Bolt"),
    "former": FormerEntry(key="bolt", name="Bolt", cost=Fraction(3)),
}


@pytest.mark.parametrize("name", [f.name for f in fields(Ability) if f.name not in NOT_CHOICES])
def test_no_field_can_change_unseen(name):
    old = getattr(BOLT, name)
    if name in OTHER_VALUES:
        new = OTHER_VALUES[name]
    else:
        new = not old if isinstance(old, bool) else old + ("x" if isinstance(old, str) else 1)
    [change] = diff([BOLT], [replace(BOLT, **{name: new})]).changes
    assert change.details
    assert not change.knock_on
