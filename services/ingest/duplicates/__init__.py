"""Finds the documents that are one work: repeated records, near copies, a PDF and its record."""

from .fingerprint import Fingerprint
from .groups import Groups

__all__ = ["Fingerprint", "Groups"]
