"""Holds spells and casters to their magic systems, and mends what falls short."""
