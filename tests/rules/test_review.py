from fractions import Fraction

import pytest

from rules.build import Adder
from tests.rules.making import buy, mod, sheet_of, weapon


def kinds(*abilities, **rules):
    return [remark.kind for remark in sheet_of(*abilities, **rules).review]


def test_an_ordinary_character_needs_no_second_look():
    rope = buy("custom-power", "equipment", name="Rope")
    assert kinds(buy("stealth"), buy("blast", levels=4, base=Fraction(0)), weapon("Sword", 1, 12), rope) == []


def test_stop_comes_before_caution():
    assert kinds(buy("weapon-master"), buy("desolidification")) == ["stop", "caution"]


@pytest.mark.parametrize(
    ("ability", "actual", "listed"),
    [
        (buy("blast", levels=8, per_level=Fraction(1)), "8", "40"),
        (buy("blast", levels=8, level_size=2), "20", "40"),
        (buy("stealth", base=Fraction(1)), "1", "3"),
        (buy("dex", levels=5, per_level=Fraction(1)), "5", "10"),
        (buy("blast", levels=2, adders=(Adder(key="half-die", base=Fraction(0)),)), "10", "13"),
        (buy("blast", modifiers=(mod("beam", value=Fraction(-2)),)), "-2", "-¼"),
        (buy("blast", modifiers=(mod("beam", base=Fraction(-1)),)), "-1", "-¼"),
        (buy("blast", modifiers=(mod("beam", adders=(Adder(key="custom", base=Fraction(-1)),)),)), "-1¼", "-¼"),
    ],
)
def test_a_figure_set_by_hand_is_shown_beside_the_catalogues(ability, actual, listed):
    [remark] = sheet_of(ability).review
    assert (remark.kind, remark.ability) == ("by-hand", ability.id)
    assert remark.what.endswith(f" {actual}, where the catalogue gives {listed}")


def test_many_remarks_of_a_kind_on_one_ability_are_run_together():
    flaws = tuple(mod("custom", label=f"Flaw {number}", value=Fraction(-1, 4)) for number in range(50))
    [remark] = sheet_of(buy("blast", modifiers=flaws)).review
    assert all(f"Flaw {number} (-¼)" in remark.what for number in range(50))


@pytest.mark.parametrize(
    ("ability", "kind"),
    [
        (buy("custom-talent"), "custom"),
        (buy("blast", modifiers=(mod("custom", value=Fraction(-1)),)), "custom"),
        (buy("blast", adders=(Adder(key="custom", base=Fraction(2)),)), "custom"),
        (buy("dcv", "powers", counts="never"), "hidden"),
        (buy("dcv", "powers", carried=False), "hidden"),
        (buy("stealth", granted=True), "granted"),
        (buy("omcv", levels=-2), "sold-back"),
    ],
)
def test_what_a_gm_should_see(ability, kind):
    assert kinds(ability) == [kind]


def test_the_spell_mark_matters_where_it_lowers_the_cost():
    spell = buy("blast", spell=True)
    assert (kinds(spell), kinds(spell, spell_divisor=3)) == ([], ["judgement"])


def test_wording_cannot_stand_in_for_an_option_that_was_not_paid_for():
    assert kinds(buy("damage-reduction", option="", option_text="75% Resistant")).count("by-hand") == 1
