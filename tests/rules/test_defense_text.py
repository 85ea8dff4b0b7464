"""PD and ED each read as one figure, with what it is while nothing is switched on."""

from dataclasses import replace

import pytest

from rules import play
from rules.campaign import CampaignRules
from rules.formats.stat_block import plain_block
from rules.formats.write_up import read_write_ups
from rules.sheet import make_sheet
from rules.sheet.defense_text import defense_lines, in_one_line
from tests.rules.making import armour, build_of, stat

WARD = "Ward: Resistant Protection (4 PD/4 ED); Gestures (-1/4), Incantations (-1/4), Costs Endurance (-1/2)"


def pasted(text, **changes):
    return [replace(each.ability, **changes) for each in read_write_ups(text)]


@pytest.mark.parametrize(
    ("abilities", "text", "off"),
    [
        ([], "4", (4, 0)),
        ([armour("Mail", 4)], "8 (4 resistant)", (8, 4)),
        (pasted(WARD), "8 (4 resistant) or 4 with Powers off", (4, 0)),
        (pasted(f"{WARD} (a spell)"), "8 (4 resistant) or 4 with spells off", (4, 0)),
        (
            [armour("Mail", 3), *pasted(f"{WARD} (a spell)")],
            "11 (7 resistant) or 7 (3 resistant) with spells off",
            (7, 3),
        ),
    ],
)
def test_pd_says_its_resistant_part_and_what_a_fight_begins_with(abilities, text, off):
    build = build_of(stat("pd", 2), *abilities)
    sheet = make_sheet(build, CampaignRules())
    pd, ed = defense_lines(sheet)
    assert (pd.name, in_one_line(pd), ed.name) == ("PD", text, "ED")
    assert f"PD {text}, ED" in plain_block(sheet)
    fighter = play.fighter_of(sheet, build)
    assert (fighter.pd.total, fighter.pd.resistant) == off
