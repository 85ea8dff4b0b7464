"""What a character owns, carries and can pay for."""

from rules.equipment.gear import Keeping, Shelf, keeping_of, keepings_for, kept, shelf_of, with_quantity
from rules.equipment.load import Load
from rules.equipment.money import earn, price_text, silver_in, spend, starting_silver, with_coins

__all__ = [
    "Keeping",
    "Load",
    "Shelf",
    "earn",
    "keeping_of",
    "keepings_for",
    "kept",
    "price_text",
    "shelf_of",
    "silver_in",
    "spend",
    "starting_silver",
    "with_coins",
    "with_quantity",
]
