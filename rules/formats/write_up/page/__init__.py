"""Reads the page: its creatures, sections and columns, and where each entry starts and ends."""
