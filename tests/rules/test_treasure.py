from fractions import Fraction
from itertools import product

import pytest

from rules.build import Build, Purse
from rules.core.fields import RefusedError
from rules.effects.equipment.coins import counted_out, read_coins, silver_in, split_coins, with_less, with_payment
from rules.library import library_of, starter_library
from rules.library.items import Item
from rules.treasure import Holding, Thing
from rules.treasure.holdings import parted_with, received
from rules.treasure.parcels import pieces_of
from rules.treasure.reading import read_parcel
from rules.treasure.selling import offer_for, proceeds_of
from tests.rules.making import CAMPAIGN, STANDARD, build_of, buy, mod, weapon

LIBRARY = library_of(starter_library())
POTIONS = buy(
    "healing", "equipment", name="Potion", levels=2, quantity=3, price=50, modifiers=(mod("charges", levels=1),)
)


@pytest.mark.parametrize(
    ("typed", "coins"),
    [
        ("300 silver", Purse(silver=300)),
        ("2 gp 5 sp", Purse(gold=2, silver=5)),
        ("2GP5SP", Purse(gold=2, silver=5)),
        ("1,200\xa0Silver pieces & 40 coppers.", Purse(silver=1200, copper=40)),
        ("2½ gold coins", Purse(gold=2, silver=5)),
        ("12.75", Purse(silver=12, copper=7, bits=5)),
    ],
)
def test_coins_are_read_as_the_coins_that_were_named(typed, coins):
    assert read_coins(typed) == coins


@pytest.mark.parametrize(
    ("purse", "paid", "left"),
    [
        ("3 gold 40 silver", "2 gold", "1 gold, 40 silver"),
        ("3 gold 40 silver", "20 silver", "3 gold, 20 silver"),
        ("3 gold 25 copper", "10 silver", "2 gold, 25 copper"),
        ("3 gold 25 copper", "5 silver", "2 gold, 5 silver, 25 copper"),
        ("500 copper", "1 gold", "400 copper"),
        ("1 gold", "1 bit", "9 silver, 9 copper, 9 bits"),
    ],
)
def test_change_comes_in_sensible_coins(purse, paid, left):
    assert str(with_less(read_coins(purse), read_coins(paid))) == left


@pytest.mark.parametrize(
    ("purse", "paid", "then"),
    [
        ("9 copper 6 bits", "4 bits", "1 silver"),
        ("9 copper", "500 copper", "509 copper"),
        ("25 copper", "5 copper", "30 copper"),
    ],
)
def test_small_change_does_not_pile_up_but_a_hoard_stays(purse, paid, then):
    assert str(with_payment(read_coins(purse), read_coins(paid))) == then


def test_paying_takes_exactly_the_price():
    for gold, silver, copper, bits in product((0, 1, 12), repeat=4):
        purse = Purse(gold=gold, silver=silver, copper=copper, bits=bits)
        for price in (Fraction(each, 100) for each in (1, 13, 99, 100, 455, 1001, 12_345)):
            if price <= silver_in(purse):
                assert silver_in(with_less(purse, counted_out(price))) == silver_in(purse) - price


@pytest.mark.parametrize(
    ("coins", "ways", "share", "over"),
    [
        ("300 silver", 4, "75 silver", ""),
        ("7 gold", 2, "3 gold, 5 silver", ""),
        ("1 gold", 3, "3 silver, 3 copper", "1 copper"),
        ("2 copper 7 bits", 3, "2 bits", "2 copper, 1 bit"),
    ],
)
def test_coins_split_evenly(coins, ways, share, over):
    assert tuple(map(str, split_coins(read_coins(coins), ways))) == (share, over)


@pytest.mark.parametrize(
    ("typed", "parcel", "rest"),
    [
        ("2 gp, 5 sp\r\n\r\n- LONGSWORD", "2 gold, 5 silver, Longsword", ""),
        ("1,200 silver, a Dagger and 3 throwing knives", "1,200 silver, Dagger, 3 × Throwing Knife", ""),
        ("Torch x5\n2× Mace\nQuiver of 20 Arrows", "5 × Torch, 2 × Mace, Quiver of 20 Arrows", ""),
        ("2 Flasks of Oil, 3 Quivers of 20 Arrows", "2 × Flask of Oil, 3 × Quiver of 20 Arrows", ""),
        ("2 Quarterstaves and 4 torches", "2 × Quarterstaff, 4 × Torch", ""),
        ("2 Ropes, 15 m", "2 × Rope, 15 m", ""),
        ("5 gold\nNightvision", "5 gold", "Nightvision"),
        ("Longsword: HKA 3d6", "", "Longsword: HKA 3d6"),
        ("Silver Tongue: +5 PRE", "", "Silver Tongue: +5 PRE"),
        ("300", "", "300"),
        ("\ufeffMace\n  Dagger\n\t5 sp", "5 silver, Mace, Dagger", ""),
        ("Nightvision\n  Dagger\n  5 sp", "5 silver", "Nightvision\n  Dagger"),
    ],
)
def test_treasure_is_told_from_write_ups(typed, parcel, rest):
    found, others = read_parcel(typed, LIBRARY, STANDARD)
    assert (str(found), others) == (parcel, rest)


def test_a_kit_is_given_piece_by_piece():
    pack = buy("list", "equipment", name="Pack", price=2, members=(weapon("Knife", 1), POTIONS))
    pieces = pieces_of(Item(id="kit", kind="equipment", name="Kit", abilities=(pack,)), 2, CAMPAIGN)
    given = [(each.name, each.quantity, each.treasure) for each in pieces]
    assert given == [("Pack", 2, False), ("Knife", 2, True), ("Potion", 6, True)]


@pytest.mark.parametrize(("passed", "stays", "goes"), [(1, 2, 0), (2, 1, 1), (3, 0, 2)])
def test_of_three_potions_with_two_drunk_the_full_one_goes_first(passed, stays, goes):
    holding = Holding(build=build_of(POTIONS), charges_used={POTIONS.id: 2})
    left, thing = parted_with(holding, POTIONS.id, passed, CAMPAIGN)
    assert (sum(left.charges_used.values()), sum(received(Holding(build=Build()), thing).charges_used.values())) == (
        stays,
        goes,
    )
    assert list(received(left, thing).charges_used.values()) == [2]


def test_nobody_buys_an_empty_bottle():
    assert proceeds_of(Thing(POTIONS), 50, CAMPAIGN) == 75
    with pytest.raises(RefusedError, match="no Charges left"):
        proceeds_of(Thing(POTIONS, {POTIONS.id: 1}), 50, CAMPAIGN)


def test_an_offer_is_rounded_down():
    assert offer_for(weapon("Pin", 1, price=Fraction("0.05")), 50) == Fraction("0.02")
