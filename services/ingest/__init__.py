"""Collections, the files uploaded to them, and the documents read from those files."""
