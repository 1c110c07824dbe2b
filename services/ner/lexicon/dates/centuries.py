"""Centuries and millennia: `late 2nd century AD`, `III millennio a.C.`, `6.–5. Jh. v. Chr.`"""

import re

from ..entity import Entity
from . import words
from .calendar import calendar_date, own_or_shared, sides, signed
from .words import says

_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10}
_ORDINAL = (
    r"\d{1,2}(?:st|nd|rd|th|\.|°|º|ste|de|er|ème|e)?"
    r"|(?-i:X{0,2}(?:IX|IV|V?I{1,3}|V)|XX?)(?:er|ème|e|°|º|ᵉ|\.)?"
    r"|(?-i:[xvi]{1,5}(?:er|e))"
    f"|{'|'.join(reversed(words.ORDINALS))}"
)
_UNIT = rf"{words.CENTURY}|{words.MILLENNIUM}|{words.SHORT_CENTURY}(?=\s*{words.ERA})"


def _side(name: str) -> str:
    return (
        rf"(?:(?P<{name}_part>{'|'.join(words.PARTS)})[\s-]+(?:(?:{words.ARTICLE})\s*)?)?"
        rf"(?P<{name}>{_ORDINAL})(?:[\s-]*(?P<{name}_unit>{_UNIT}))?"
        rf"(?:\s*(?:cal\.?\s*)?(?P<{name}_era>{words.ERA}))?"
    )


CENTURIES = re.compile(
    rf"{words.OPENS}(?P<lead>(?:(?P<unit>secol[oi]|(?-i:secc?\.))\s*)?{_side('first')})"
    rf"(?:{words.THROUGH}{_side('last')})?{words.CLOSES}",
    re.IGNORECASE,
)


def read_centuries(found: re.Match[str]) -> list[Entity]:
    """The readings of a match of `CENTURIES`. With no era stated there are two, AD first."""
    stated = own_or_shared(found, "first", "era")
    ending = sides(found)[-1]
    if not (found["unit"] or found[f"{ending}_unit"]) or (found[ending].isdigit() and not stated):
        return []
    readings = (_reading(found, era) for era in ([stated] if stated else ["AD", "BC"]))
    return list(filter(None, readings))


def _reading(found: re.Match[str], usual_era: str) -> Entity | None:
    years: list[int] = []
    for side in sides(found):
        length = 1000 if says(words.MILLENNIUM, own_or_shared(found, side, "unit")) else 100
        if not (ordinal := _ordinal(found[side])):
            return None
        era = own_or_shared(found, side, "era") or usual_era
        years += _bounds(ordinal, length, found[f"{side}_part"], era)
    return calendar_date(years)


def _bounds(ordinal: int, length: int, part: str | None, era: str) -> list[int]:
    opens, closes = next((s for name, s in words.PARTS.items() if says(name, part)), (0, 1))
    passed = round(opens * length), round(closes * length) - 1
    if says(words.AFTER_CHRIST, era):
        return [(ordinal - 1) * length + 1 + years for years in passed]
    return [signed(ordinal * length - years, era) for years in passed]


def _ordinal(written: str) -> int:
    if digits := re.match(r"\d+", written):
        return int(digits[0])
    for number, spelt in enumerate(words.ORDINALS, start=1):
        if says(spelt, written):
            return number
    values = [_ROMAN_DIGITS[digit] for digit in written.upper() if digit in _ROMAN_DIGITS]
    following = [*values[1:], 0]
    return sum(-v if v < after else v for v, after in zip(values, following, strict=True))
