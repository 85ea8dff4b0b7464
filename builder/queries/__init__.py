"""Reads. Each takes a fixed number of queries, however many characters it is given."""
