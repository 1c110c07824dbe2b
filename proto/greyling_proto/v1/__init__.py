"""Version 1 of the contracts. `make protos` generates the other modules here."""
