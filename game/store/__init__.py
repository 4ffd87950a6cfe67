"""The SQLite log: the only SQL in the project."""
