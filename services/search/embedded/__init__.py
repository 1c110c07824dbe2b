"""The embedded engine: words in SQLite's FTS5, and everything that is counted in arrays."""
