"""What it takes to use each ability in play, and what it then does, as plain numbers."""
