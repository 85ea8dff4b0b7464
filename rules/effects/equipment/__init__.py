"""What a character owns, carries and can pay for."""

from rules.effects.equipment.coins import price_text, silver_in
from rules.effects.equipment.gear import Keeping, keeping_of, keepings_for, with_keeping, with_quantity
from rules.effects.equipment.money import earn, spend, starting_silver, with_coins

__all__ = [
    "Keeping",
    "earn",
    "keeping_of",
    "keepings_for",
    "price_text",
    "silver_in",
    "spend",
    "starting_silver",
    "with_coins",
    "with_keeping",
    "with_quantity",
]
