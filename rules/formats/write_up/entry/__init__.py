"""Reads one entry, once its lines are joined. From the outside in:

parsing     the cost, number and END around it, and its parts; with `figures`, `gear` and `several`
abilities   one part: the player's name for it, and the entry of the catalogue that fits best
heads       what stands before the modifiers; with `sizes`, `levels`, `maneuvers`, and `loose` for other words
modifiers   the Advantages and Limitations
details     what is said of one ability or modifier, by the phrases that `vocabulary` draws from the catalogue

`idioms` rewords what the catalogue puts another way. The result is one of `drafts`: every way to read the text, of
which `settling` takes the one that agrees with the stated figures.
"""
