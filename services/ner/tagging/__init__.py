"""The learning side of entity recognition: plain functions and classes, with no storage."""
