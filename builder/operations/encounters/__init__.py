"""Preparing encounters, and running them."""
