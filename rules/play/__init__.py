"""The rules at the table. Dice are passed in, so nothing here is random."""

from rules.play.success import chance

__all__ = ["chance"]
