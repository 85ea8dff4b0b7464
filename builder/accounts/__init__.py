"""Signing in, the owner's link, and email."""
