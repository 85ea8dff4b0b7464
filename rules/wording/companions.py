"""Companions, in words."""

from collections.abc import Iterable

from rules.build import Companion
from rules.build.companions import every_companion
from rules.catalogue.effects.companions import Role
from rules.core.text import capitalized


def sheets_text(companions: Iterable[Companion]) -> str:
    """`the sheets of Owl and Bear`, with the companions that these own in turn."""
    *others, last = (str(each) for one in companions for each in (one, *every_companion(one.build)))
    return f"the sheets of {', '.join(others)} and {last}" if others else f"the sheet of {last}"


def belonging_text(role: Role, owner: str) -> str:
    return f"{capitalized(role.noun)} of {owner}"
