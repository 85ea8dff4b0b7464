"""The JSON in which dataclasses are stored, in the database and in files. Each release's is a numbered version."""

from rules.core.stored.codec import STAMP, Stored, version_of
from rules.core.stored.schema import VERSION

__all__ = ["STAMP", "VERSION", "Stored", "version_of"]
