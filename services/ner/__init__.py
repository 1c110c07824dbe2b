"""Entities: tagging, linking, and the questions whose answers train the tagger."""
