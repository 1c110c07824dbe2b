"""Finds the documents that are one work: repeated records, near copies, a PDF and its record."""

from .fingerprint import Fingerprint
from .groups import CROWDED, Groups

__all__ = ["CROWDED", "Fingerprint", "Groups"]
