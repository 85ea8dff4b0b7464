"""A campaign's templates, spells, Talents, Perks, Complications and equipment, and a character's copies of them."""

from rules.library.buying import buy
from rules.library.changing import with_contents
from rules.library.copies import drop, take, with_gm_equipment
from rules.library.files import read_library, starter_library, write_library
from rules.library.items import Item, Library, item_from, library_of
from rules.library.picks import picks_of
from rules.library.updating import Update, updated, updates
from rules.library.write_ups import read_contents

__all__ = [
    "Item",
    "Library",
    "Update",
    "buy",
    "drop",
    "item_from",
    "library_of",
    "picks_of",
    "read_contents",
    "read_library",
    "starter_library",
    "take",
    "updated",
    "updates",
    "with_contents",
    "with_gm_equipment",
    "write_library",
]
