"""HERO Designer's `.hdc` character file."""

from rules.formats.hdc.round_trip import read, write

__all__ = ["read", "write"]
