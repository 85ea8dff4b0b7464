"""The game: HERO System 6th Edition as pure Python, with no Django and no I/O but its own data."""
