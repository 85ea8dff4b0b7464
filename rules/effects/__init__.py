"""What a character can do: Characteristics, rolls, attacks, defenses, movement, senses and gear."""
