"""Every attack that a character has, and what adds to it."""
