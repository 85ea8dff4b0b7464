"""The small pictures on items and abilities, and the emblems of characters."""
