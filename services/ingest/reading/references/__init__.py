"""Database exports: many records to a file, each a set of named fields."""
