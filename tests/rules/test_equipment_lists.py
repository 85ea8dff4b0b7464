"""Lists and tables of equipment, with their prices and weights, as a book or a spreadsheet gives them."""

from fractions import Fraction

import pytest

from rules.costs.pricing import price_alone
from rules.formats.stat_block import markdown_block, plain_block
from rules.sheet import make_sheet
from tests.rules.test_whole_stat_blocks import RULES, block
from tests.rules.test_write_up_costs import one


@pytest.mark.parametrize(
    "text",
    [
        "Sword: HKA 1d6; OAF (-1) 2 kg, 45 silver\nRope 0.5 kg, 1 silver, 5 copper",
        "Sword: HKA 1d6; OAF (-1). Weight: 2 kg. Price: 45 sp\nRope (gear: 0.5 kg, 15 cp)",
        "Sword: HKA 1d6; OAF (-1)\nPrice: 4 gp 5 sp\nMass: 2 kg\nRope (1/2 kg; 1.5 silver pieces)",
        "Name\tWrite-up\tWeight\tPrice\nSword\tHKA 1d6; OAF (-1)\t2\t45\nRope\t\t0,5\t1.5",
        'Price (cp)\tItem\tMass (kg)\tDescription\n450\tSword\t2\t"HKA 1d6; OAF (-1)"\n15\tRope\t.5\tHemp',
        "|Weapon|Effect|Cost|Wt|\n|-|-|-|-|\n| Sword | HKA 1d6; OAF (-1) | 45 sp | 2 kg |\n| Rope | - | 15 cp | ½ |",
    ],
)
def test_a_list_of_equipment_carries_prices_and_weights(text):
    found = [(a.name, a.key, a.section, a.weight_kg, a.price, a.unpriced) for a in block(text).build.abilities]
    assert found == [
        ("Sword", "killing-attack-hth", "equipment", 2, 45, ""),
        ("Rope", "custom-power", "equipment", Fraction(1, 2), Fraction(3, 2), ""),
    ]


@pytest.mark.parametrize(
    ("cells", "key", "active"),
    [
        ("1d6+1\t-", "killing-attack-hth", 20),
        ("4d6 N\t-", "hand-to-hand-attack", 20),
        ("1½d6\t200m", "killing-attack-ranged", 25),
        ("3d6 (N)\t40m", "blast", 15),
    ],
)
def test_a_weapon_tables_bare_dice_are_read_with_a_remark(cells, key, active):
    read = one(f"Weapon\tDamage\tRange\tSTR Min\tPrice\nArm\t{cells}\t8\t5")
    weapon = read.ability
    assert (weapon.key, price_alone(weapon, RULES).active, weapon.price, weapon.unpriced) == (key, active, 5, "")
    assert read.remarks[0].endswith("; STR Minimum 8")
    assert "STR Min: 8" in weapon.notes


@pytest.mark.parametrize(
    ("heading", "row", "key", "active"),
    [
        ("Weight", "Longbow\t1½d6\t1", "killing-attack-ranged", 25),
        ("Weight", "Sling\t3d6 N\t1", "blast", 15),
        ("Range", "Mace\t1d6\tMelee", "killing-attack-hth", 15),
        ("STUNx", "War Hammer\t1d6+1\t+1", "killing-attack-hth", 25),
        ("STUNx", "War Hammer\t1d6+1\t1.0", "killing-attack-hth", 25),
        ("STUNx", "Dagger\t1d6\t0", "killing-attack-hth", 15),
    ],
)
def test_a_weapon_table_tells_what_is_shot_and_its_stun_multiplier(heading, row, key, active):
    weapon = one(f"Weapon\tDamage\t{heading}\tPrice\n{row}\t5").ability
    assert (weapon.key, price_alone(weapon, RULES).active, weapon.unpriced) == (key, active, "")


def test_a_spreadsheets_row_of_totals_is_no_item():
    assert one("Item\tWeight\tPrice\nRope\t2\t3\nTotal\t2\t3").ability.name == "Rope"


def test_other_bare_dice_are_flagged_and_keep_every_cell():
    salve = one("Item\tEffect\tDoses\tPrice\nSalve\t1d6+1\t8\t5").ability
    assert (salve.label, salve.notes, salve.price, bool(salve.unpriced)) == ("Salve: 1d6+1", "Doses: 8", 5, True)


def test_money_in_a_complication_is_no_price():
    assert one("10 Social Complication: Owes 500 gold").ability.price == 0


@pytest.mark.parametrize("export", [plain_block, markdown_block])
def test_our_own_export_keeps_prices_weights_and_keeping(export):
    text = (
        "Equipment\nBow: RKA 1d6 (1 kg, 30 silver, stowed)\nMail: Resistant Protection (2 PD) (9 kg, carried, not worn)"
    )
    bought = block(f"{text}\nTorch (gear: x3, 0.5 kg, 2 copper each)").build
    again = block(export(make_sheet(bought, RULES))).build.abilities[-3:]
    assert [(each.weight_kg, each.price, each.quantity, each.carried, each.packed) for each in again] == [
        (1, 30, 1, False, False),
        (9, 0, 1, True, True),
        (Fraction(1, 2), Fraction(1, 5), 3, True, False),
    ]
