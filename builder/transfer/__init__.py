"""What goes in and out: character files, portraits, backups and a person's own data."""
