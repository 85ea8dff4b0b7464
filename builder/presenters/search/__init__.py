"""What the editor's two search boxes offer: abilities, and modifiers for the one that is open."""
