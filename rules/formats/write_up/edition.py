"""Notices a text that was written for the 5th Edition, whose costs differ."""

import re

from rules.core.text import listed
from rules.formats.write_up.page.layouts import LAYOUTS


def edition_remark(text: str) -> str:
    """Empty unless the text shows a sign of it."""
    signs = [name for name, sign in LAYOUTS["edition"].items() if re.search(sign["pattern"], text, re.I)]
    if not signs:
        return ""
    return f"The text looks like 5th Edition, as it has {listed(signs)}. It is priced as 6th, so its costs may differ."
