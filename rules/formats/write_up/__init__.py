"""Abilities written out as the books print them."""

from rules.formats.write_up.listing import roll_values, stat_lines
from rules.formats.write_up.writing import modifier_text, title, write_up

__all__ = ["modifier_text", "roll_values", "stat_lines", "title", "write_up"]
