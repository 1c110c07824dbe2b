"""Finds dates in English, Italian, German, French and Dutch, and reads them as ranges of years."""

from .finding import date_readings, find_dates

__all__ = ["date_readings", "find_dates"]
