"""Base, Active and Real Cost; frameworks; the budget."""
