"""What the buttons in play post."""
