"""How choices are kept: rows, JSON columns and undo patches."""
