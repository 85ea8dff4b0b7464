"""A Power that the code has never heard of works from its catalogue entry alone."""

import tomllib

from rules.build import Ability, Build
from rules.campaign import CampaignRules
from rules.catalogue.entry import entry_from
from rules.catalogue.fresh import with_every_characteristic
from rules.sheet import make_sheet
from rules.sheet.wording import lines
from tests.rules.making import measure, stat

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


class NewRules(CampaignRules):
    def own_entries(self):
        return tuple(
            entry_from({"key": key, "kind": "power", "per_level": 1, **raw})
            for key, raw in tomllib.loads(ENTRIES).items()
        )


RULES = NewRules(in_campaign=True)


def sheet_with(key, *others, levels=0):
    build = Build(abilities=(*others, Ability(id="new", key=key, section="powers", levels=levels)))
    return make_sheet(with_every_characteristic(build, RULES.ruleset), RULES)


def test_a_new_movement_power():
    skating = lines(sheet_with("skating", levels=14).combat.movement)[-1]
    assert (skating.name, skating.value, skating.noncombat) == ("Skating", "14m", "28m")


def test_a_new_defense_power():
    sheet = sheet_with("scales", levels=3)
    assert (sheet.combat.protection.pd.total, sheet.combat.protection.mental) == (8, 3)
    assert measure(sheet, "resistant-pd").value == 6


def test_a_new_sense():
    [sense] = lines(sheet_with("tremor-sense", stat("int", 5)).combat.senses)
    assert (sense.name, sense.value) == ("Tremor Sense", "12-")
