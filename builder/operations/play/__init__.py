"""Writes at the table. Each is a function of a `Scene`, run by `perform` in one transaction."""
