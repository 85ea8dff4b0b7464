"""What changed, what needs approval, the party side by side, and advice."""
