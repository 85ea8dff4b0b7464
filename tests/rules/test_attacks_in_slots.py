"""An attack in a slot gets only the STR and Combat Values that fit beside it."""

import pytest

from tests.rules.making import buy, measure, sheet_of, stat


def reserve(points, *slots):
    return buy("multipower", name="Gifts", amounts={"reserve": points}, members=slots)


def boost(key, levels, *, fixed=True):
    return buy(key, "powers", levels=levels, fixed_slot=fixed)


def claws():
    """30 Active Points, and 6 DC."""
    return buy("killing-attack-hth", name="Claws", levels=2, fixed_slot=True)


def attack(sheet, name):
    return next(each for each in sheet.attacks if each.name == name)


@pytest.mark.parametrize(("points", "fixed", "dc"), [(30, True, 8), (50, True, 12), (40, True, 8), (40, False, 10)])
def test_a_slot_of_str_adds_to_an_attack_as_far_as_both_fit(points, fixed, dc):
    sheet = sheet_of(reserve(points, claws(), boost("str", 20, fixed=fixed)))
    assert attack(sheet, "Claws").dc == measure(sheet, "dc").value == dc
    assert measure(sheet, "str").value == 30
    assert sheet.attacks[0].dc == 6


def test_a_slot_of_another_framework_adds_in_full():
    sheet = sheet_of(reserve(30, claws()), reserve(30, boost("str", 20)))
    assert attack(sheet, "Claws").dc == measure(sheet, "dc").value == 12


def test_str_in_the_same_slot_as_the_attack_adds_in_full():
    both = buy("compound-power", members=(claws(), boost("str", 20)), fixed_slot=True)
    sheet = sheet_of(reserve(50, both, boost("str", 30)))
    assert measure(sheet, "dc").value == 12


@pytest.mark.parametrize(("points", "ocv", "most"), [(30, 5, 7), (40, 7, 9)])
def test_a_slot_of_ocv_adds_to_an_attack_only_if_both_fit(points, ocv, most):
    slot = claws()
    levels = buy("combat-skill-levels", levels=2, option="with-a-small-group-of-attacks", option_text="Claws")
    sheet = sheet_of(stat("ocv", 2), reserve(points, slot, boost("ocv", 2)), levels)
    assert attack(sheet, "Claws").ocv == ocv
    assert measure(sheet, "ocv").value == most
