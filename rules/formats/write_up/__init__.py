"""Abilities written out as the books print them, and read back in."""

from rules.formats.write_up.characteristics import roll_values
from rules.formats.write_up.reading import Pasted, is_plain_characteristic, read, read_write_ups
from rules.formats.write_up.writing import modifier_text, title, write_up

__all__ = [
    "Pasted",
    "is_plain_characteristic",
    "modifier_text",
    "read",
    "read_write_ups",
    "roll_values",
    "title",
    "write_up",
]
