"""What the Site page remembers. It is about this installation, so it is an app of its own, which no backup holds."""
