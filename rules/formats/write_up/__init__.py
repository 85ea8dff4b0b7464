"""Reads write-ups and stat blocks as the books print them."""

from rules.formats.write_up.characteristics import roll_values
from rules.formats.write_up.reading import Pasted, is_plain_characteristic, read, read_write_ups

__all__ = [
    "Pasted",
    "is_plain_characteristic",
    "read",
    "read_write_ups",
    "roll_values",
]
