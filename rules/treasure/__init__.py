"""Coins and equipment that change hands: given by the GM, passed round the party, or sold."""

from rules.treasure.holdings import Holding, Thing
from rules.treasure.parcels import Lot, Parcel

__all__ = ["Holding", "Lot", "Parcel", "Thing"]
