"""Exact numbers, rounding, checked field types, errors, and versioned JSON. None of it knows the game's entries."""
