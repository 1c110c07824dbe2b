"""Word processors' formats, and what is said of a file that can't be opened."""

DAMAGED = "The document is damaged or truncated. Save or copy it again."
NEEDS_PASSWORD = "The document needs a password. Save a copy without one."
