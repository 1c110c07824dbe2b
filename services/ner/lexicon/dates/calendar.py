"""Years are signed, with no year zero, and BP counts from 1950."""

import re

from ..entity import Entity
from . import words

_PRESENT = 1950
_LATEST_YEAR = 2100
_EARLIEST_YEAR = -2_000_000_000  # fits a 32-bit field


def signed(number: int, era: str) -> int:
    if words.says(words.BEFORE_CHRIST, era):
        astronomical = 1 - number
    elif words.says(words.AFTER_CHRIST, era):
        astronomical = number
    else:
        astronomical = _PRESENT - number
    return astronomical if astronomical > 0 else astronomical - 1


def calendar_date(years: list[int]) -> Entity | None:
    """The range that holds the years, if it can be one of the past."""
    start, end = min(years), max(years)
    if start < _EARLIEST_YEAR or end > _LATEST_YEAR:
        return None
    return Entity(
        f"date:{start}/{end}", "date", _wording(start, end), start_year=start, end_year=end
    )


def radiocarbon_age(written: str) -> Entity:
    """It has no years, since only calibration can give them."""
    age = " ".join(re.sub(words.PLUS_OR_MINUS, " ± ", written).split())
    return Entity(f"radiocarbon:{age.replace(' ', '')}", "date", f"{age} (radiocarbon age)")


def sides(found: re.Match[str]) -> list[str]:
    """The names of the groups that hold the one or two ends of a date."""
    return ["first", "last"] if found["last"] else ["first"]


def own_or_shared(found: re.Match[str], side: str, *parts: str) -> str:
    """A range often states its era or unit once, for both ends."""
    values = (found[f"{end}_{part}"] for end in (side, "last", "first") for part in parts)
    return next(filter(None, values), "")


def _wording(start: int, end: int) -> str:
    if start < 0 < end:
        return f"{-start} BC – AD {end}"
    years = str(abs(start)) if start == end else f"{abs(start)}–{abs(end)}"
    return f"{years} BC" if end < 0 else f"AD {years}"
