"""Replaying a labelled set through the ranker that serves live reviews."""
