"""A Power that the code has never heard of works from its catalogue entry alone."""

import tomllib

import pytest

from rules import catalogue
from rules.catalogue import Entry
from rules.sheet.wording import lines
from tests.rules.making import buy, measure, sheet_of, stat

ENTRIES = """
[skating]
name = "Skating"
effects = [{ type = "movement" }]

[scales]
name = "Scales"
effects = [{ type = "defense", per_level = { pd = 2, mental = 1 }, resistant = true }]

[tremor-sense]
name = "Tremor Sense"
effects = [{ type = "sense" }]
"""


@pytest.fixture(autouse=True)
def _new_entries(monkeypatch):
    for key, raw in tomllib.loads(ENTRIES).items():
        monkeypatch.setitem(catalogue.abilities(), key, Entry(key=key, kind="power", per_level=1, **raw))


def test_a_new_movement_power():
    skating = lines(sheet_of(buy("skating", levels=14)).combat.movement)[-1]
    assert (skating.name, skating.value, skating.noncombat) == ("Skating", "14m", "28m")


def test_a_new_defense_power():
    sheet = sheet_of(buy("scales", levels=3))
    assert (sheet.combat.protection.pd.total, sheet.combat.protection.mental) == (8, 3)
    assert measure(sheet, "resistant-pd").value == 6


def test_a_new_sense():
    [sense] = lines(sheet_of(stat("int", 5), buy("tremor-sense")).combat.senses)
    assert (sense.name, sense.value) == ("Tremor Sense", "12-")
