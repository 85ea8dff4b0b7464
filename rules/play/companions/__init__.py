"""Summoning, Duplicating and changing form.

These steps only note, in the user's Condition, who has been called and which form is worn. Whoever holds the sheets
then makes the fight agree, so Undo and a card that reverses the roll need no code of their own.
"""
