"""Reads one entry, once its lines are joined: what it is, its choices, its modifiers and the figures that it states."""
