"""Findings, caps, and remarks for the GM."""
