"""Titles and write-ups, as the books print them."""

from rules.wording.write_ups import modifier_text, title, write_up

__all__ = ["modifier_text", "title", "write_up"]
