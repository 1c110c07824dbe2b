"""A map that needs no tile server: the sea, and the names of towns."""
