"""HERO Designer's `.hdc` character file."""

from rules.formats.hdc.reading import read
from rules.formats.hdc.writing import write

__all__ = ["read", "write"]
