"""The whole site in one file, which any later version restores into SQLite or PostgreSQL."""
