"""Every write to the database. Each is one short transaction."""
