"""Reads write-ups and stat blocks as the books print them. `reading.py` runs the stages."""

from rules.formats.write_up.reading import (
    StatBlock,
    is_plain_characteristic,
    read,
    read_paste,
    read_stat_blocks,
    read_write_ups,
    roll_values,
)
from rules.formats.write_up.settling import Pasted

__all__ = [
    "Pasted",
    "StatBlock",
    "is_plain_characteristic",
    "read",
    "read_paste",
    "read_stat_blocks",
    "read_write_ups",
    "roll_values",
]
