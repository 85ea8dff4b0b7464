"""Abilities that go from one set of rules to another, and the house rules that go with them."""

from rules.formats.carrying.move import Carried, carried, carried_abilities
from rules.formats.carrying.used import only_used

__all__ = ["Carried", "carried", "carried_abilities", "only_used"]
