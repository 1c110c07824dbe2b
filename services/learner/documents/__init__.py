"""The learner's side of a collection: its documents, their vectors, and both in memory."""
