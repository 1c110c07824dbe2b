"""The entity service: its storage, jobs and calls, around the algorithms beside it."""
