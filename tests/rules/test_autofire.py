"""Autofire's +1 follows from the attack, unless a file or a paste stated the value."""

from dataclasses import replace

import pytest

from rules.build import Adder, Build
from rules.costs.autofire import with_derived_surcharges
from rules.costs.pricing import every, price_build
from rules.formats.file import CharacterFile
from rules.formats.write_up import read_write_ups
from rules.wording import write_up
from tests.rules.exporting import from_the_elements
from tests.rules.making import CAMPAIGN, STANDARD, buy, mod

AUTOFIRE = mod("autofire", option="3-shots", derives_surcharge=True)
AS_STATED = mod("autofire", option="3-shots")
AREA = mod("area-of-effect", option="radius", levels=8)


def blast(*modifiers):
    return buy("blast", levels=4, modifiers=modifiers)


def active(*abilities):
    priced = every(price_build(Build(abilities=abilities), CAMPAIGN))
    return [each.active for each in priced if each.entry.key == "blast"]


@pytest.mark.parametrize("container", ["list", "multipower"])
def test_an_inherited_autofire_costs_more_only_on_the_member_with_an_area(container):
    assert active(buy(container, blast(), blast(AREA), modifiers=(AUTOFIRE,))) == [25, 55]  # 20 × 1¼; 20 × (1 + 1¼ + ½)


def test_a_list_s_area_raises_the_autofire_of_a_member():
    assert active(buy("list", blast(AUTOFIRE), modifiers=(AREA,)), blast(AUTOFIRE)) == [55, 25]


def test_an_autofire_that_was_stored_without_the_surcharge_keeps_its_points():
    assert active(blast(AS_STATED, AREA)) == [35]


def test_a_stored_surcharge_goes_with_the_area_that_caused_it():
    stated = replace(AS_STATED, adders=(Adder(key="non-standard-attack-power"),))
    before = blast(stated, AREA)
    assert active(*with_derived_surcharges((before,), (replace(before, modifiers=(stated,)),), STANDARD)) == [25]


def test_a_write_up_states_the_surcharge_and_reads_back_at_the_same_cost():
    [priced] = price_build(Build(abilities=(blast(AUTOFIRE, AREA),)), CAMPAIGN)
    assert "Non-Standard Attack Power" in write_up(priced)
    assert active(read_write_ups(write_up(priced))[0].ability) == [55]


def test_an_hdc_export_keeps_each_member_s_surcharge():
    build = Build(abilities=(buy("list", blast(), blast(AREA), modifiers=(AUTOFIRE,)), blast(AUTOFIRE, AREA)))
    assert active(*from_the_elements(CharacterFile(build=build)).build.abilities) == [25, 55, 55]
