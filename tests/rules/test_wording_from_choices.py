"""What a sheet says comes from the choices, never from text that it has already written."""

import pytest

from rules.build import Adder
from rules.effects.equipment.gear import keepings_for, shelf_of
from rules.formats.stat_block import plain_block
from rules.formats.write_up import read_write_ups
from rules.sheet.wording import write_up_of
from tests.rules.making import STANDARD, buy, mod, sheet_of, stat


def test_leaving_out_costs_keeps_what_the_player_typed():
    adder = Adder(key="custom", label="Gilded", base=2)
    toll = buy("custom-power", label="Ferry (cost 2)", base=7, adders=(adder,))
    (row,) = sheet_of(toll).part("powers").rows
    assert write_up_of(row, with_costs=False) == "Ferry (cost 2), Gilded"


def test_a_stat_block_marks_a_spell_that_costs_no_less_for_it():
    assert "Blast 2d6 (a spell)" in plain_block(sheet_of(buy("blast", levels=2, spell=True), spell_divisor=1))


def test_a_characteristic_with_a_modifier_opens_with_its_value():
    strength = stat("str", 10, label="Like +5 STR", modifiers=(mod("reduced-endurance", option="0-end"),))
    assert "STR 20 13-, Reduced Endurance" in plain_block(sheet_of(strength))


def test_a_belt_of_str_is_worn_and_a_lantern_is_no_weapon():
    belt, lantern = buy("str", "equipment", levels=5), buy("images", "equipment")
    assert [shelf_of(each, STANDARD) for each in (belt, lantern)] == ["gear", "gear"]
    assert keepings_for(belt, STANDARD) == ("worn", "carried", "stowed")


def test_a_reserve_has_its_recovery_beside_its_end_whatever_it_is_called():
    reserve = buy("endurance-reserve", label="Spare END", levels=20, members=(buy("reserve-recovery", levels=3),))
    row = sheet_of(reserve).part("powers").rows[0]
    assert row.text == "Spare END: Endurance Reserve (20 END, 3 REC)"


@pytest.mark.parametrize(("cost", "worded"), [(1, "+1 point"), (-1, "-1 point"), (11, "+11 points")])
def test_an_adder_priced_by_hand_is_written_and_read_at_its_cost(cost, worded):
    blast = buy("blast", levels=2, adders=(Adder(key="custom", label="Gilded", base=cost),))
    (row,) = sheet_of(blast).part("powers").rows
    assert row.text == f"Blast 2d6, Gilded ({worded})"
    (pasted,) = read_write_ups(row.text)
    assert sheet_of(pasted.ability).points.spent == 10 + cost
