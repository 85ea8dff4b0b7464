"""What the pages of an encounter show."""
