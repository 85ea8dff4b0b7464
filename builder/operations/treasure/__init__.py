"""Treasure: the GM gives it, and the party passes it round and sells it."""

from builder.operations.treasure.giving import give_parcel, set_sale_percent
from builder.operations.treasure.passing import pass_coins, pass_piece, sell, throw_away

__all__ = ["give_parcel", "pass_coins", "pass_piece", "sell", "set_sale_percent", "throw_away"]
