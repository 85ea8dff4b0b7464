"""Abilities that go from one set of rules to another, and the house rules that go with them."""

from rules.formats.carrying.move import CarriedOver, abilities_carried_over, carried_over
from rules.formats.carrying.used import only_used

__all__ = ["CarriedOver", "abilities_carried_over", "carried_over", "only_used"]
