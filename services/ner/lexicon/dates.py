"""Reads dates as year ranges. Years are signed with no year zero, and BP counts from 1950."""

import re
from collections.abc import Iterator

from . import date_words as words
from .entity import Entity, Match

_PRESENT = 1950
_LATEST_YEAR = 2100
_EARLIEST_YEAR = -2_000_000_000  # fits a 32-bit field
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10}
_LONGEST_DATE = 120  # characters

_NUMBER = r"\d{1,3}(?:[.,'’ \u00a0\u202f\u2009]\d{3}){1,3}(?!\d)|\d{1,9}(?:[.,]\d{1,2})?"
_ORDINAL = (
    r"(?:\d{1,2}(?:st|nd|rd|th|\.|°|º|ste|de|er|ème|e)?"
    r"|(?-i:X{0,2}(?:IX|IV|V?I{1,3}|V)|XX?)(?:er|ème|e|°|º|ᵉ|\.)?"
    r"|(?-i:[xvi]{1,5}(?:er|e))"
    f"|{'|'.join(reversed(words.ORDINALS))})"
)
_ERA = f"(?:{words.BEFORE_CHRIST}|{words.AFTER_CHRIST}|{words.BEFORE_PRESENT})"
_SCALE = f"(?:{words.THOUSANDS}|{words.MILLIONS})"
_UNIT = rf"(?:{words.CENTURY}|{words.MILLENNIUM}|{words.SHORT_CENTURY}(?=\s*{_ERA}))"
_UNTIL = rf"(?:\s*{words.DASH}\s*|\s+(?:{words.UNTIL})\s+(?:(?:{words.ARTICLE})\s*)?)"
_ABOUT = r"(?:(?:ca?\.|circa|ca|about|~)\s*)?"
_NOTE = rf"(?:\s*(?:{words.CALIBRATED}|{words.UNCALIBRATED}|{words.YEARS}))"
_START, _END = r"(?<![\w.,])", r"(?!\w)"


def _year_pattern(side: str) -> str:
    return (
        rf"(?:(?:cal\.?\s*)?(?P<{side}_prefix>(?-i:AD|A\.\s?D\.|BC|B\.\s?C\.))\s*)?"
        rf"(?P<{side}>{_NUMBER})(?:\s*(?:±|\+/?[-−–])\s*(?P<{side}_error>{_NUMBER}))?"
        rf"(?:\s*(?P<{side}_scale>{_SCALE}))?{_NOTE}{{0,3}}"
        rf"(?:\s*(?P<{side}_era>{_ERA}|{words.AGO})(?:\s+(?:{words.CALIBRATED}|uncal\.?))?)?"
    )


def _century_pattern(side: str) -> str:
    return (
        rf"(?:(?P<{side}_part>{'|'.join(words.PARTS)})[\s-]+(?:(?:{words.ARTICLE})\s*)?)?"
        rf"(?P<{side}>{_ORDINAL})(?:[\s-]*(?P<{side}_unit>{_UNIT}))?"
        rf"(?:\s*(?:cal\.?\s*)?(?P<{side}_era>{_ERA}))?"
    )


_YEARS = re.compile(
    rf"{_START}(?:(?P<ago>{words.AGO_BEFORE})\s+)?"
    rf"{_year_pattern('first')}(?:{_UNTIL}{_ABOUT}{_year_pattern('last')})?{_END}",
    re.IGNORECASE,
)
_CENTURIES = re.compile(
    rf"{_START}(?:(?P<unit>secol[oi]|secc?\.)\s*)?"
    rf"{_century_pattern('first')}(?:{_UNTIL}{_century_pattern('last')})?{_END}",
    re.IGNORECASE,
)
# Every date holds one of these, so that the costly patterns run only on the text around them.
_CUE = re.compile(
    r"B\.? ?[CP]|A\.? ?D|C\.? ?E|[adAD]\.? ?C|[ad]\.c\.|a\.e\.v|Chr|Cristo|J\.?\s?[-‑–]?\s?C|ère"
    r"|n\.\s?è"
    r"|[Cc]ent[u.]|CENTU|[Ss]ec[oc.]|SECO|Jahr|J[ht]|[Ss]iècle|eeuw|[Mm]ill[eé.]|[vnu]\.\s?[CZh]|\bbp"
    r"| ago| fa\b|geleden|l y a|present|heute|[\d ](?:k[ay]|M[ay]|mya)"
)


def find_dates(text: str) -> Iterator[Match]:
    """The dates that say what they are: a bare `1991` may as well be a count or a citation."""
    for start, end in _stretches_around_cues(text):
        for pattern, read in ((_YEARS, _read_years), (_CENTURIES, _read_centuries)):
            position = start
            while found := pattern.search(text, position, end):
                if entity := read(found):
                    yield Match(found.start(), found.end(), "date", entity)
                position = found.end() if entity else found.end("first")


def read_date(text: str) -> Entity | None:
    """The date in a phrase that is known to be one, so that a bare year counts too."""
    if found := max(find_dates(text), key=lambda match: match.end - match.start, default=None):
        return found.entity
    if bare := re.fullmatch(rf"\D*(\d{{4}})(?:{_UNTIL}(\d{{4}}))?\W*", text):
        first, last = int(bare[1]), int(bare[2] or bare[1])
        return _calendar_date(first, last) if 0 < first <= last else None
    return None


def _stretches_around_cues(text: str) -> list[list[int]]:
    stretches: list[list[int]] = []
    for cue in _CUE.finditer(text):
        start, end = max(0, cue.start() - _LONGEST_DATE), cue.end() + _LONGEST_DATE
        if stretches and start <= stretches[-1][1]:
            stretches[-1][1] = end
        else:
            stretches.append([start, end])
    return stretches


def _is(pattern: str, text: str | None) -> bool:
    return re.fullmatch(pattern, text or "", re.IGNORECASE) is not None


def _has(pattern: str, text: str) -> bool:
    return re.search(rf"(?<![a-z])(?:{pattern})", text, re.IGNORECASE) is not None


def _sides(found: re.Match[str]) -> list[str]:
    return ["first", "last"] if found["last"] else ["first"]


def _own_or_shared(found: re.Match[str], side: str, *fields: str) -> str:
    """A range often states its era or unit once, for both ends."""
    values = (found[f"{end}_{field}"] for end in (side, "last", "first") for field in fields)
    return next(filter(None, values), "")


def _read_years(found: re.Match[str]) -> Entity | None:
    years = []
    for side in _sides(found):
        era = _own_or_shared(found, side, "era", "prefix")
        scale = _own_or_shared(found, side, "scale")
        number = _number(found[side], scale)
        error = _number(found[f"{side}_error"] or "0", scale)
        if not _is_year(found, number, era, scale):
            return None
        years += [_signed(number - error, era), _signed(number + error, era)]
    if _is_radiocarbon_age(found, era, scale):
        age = " ".join(re.sub(r"\s*(±|\+/?[-−–])\s*", " ± ", found[0]).split())
        return Entity(f"radiocarbon:{age.replace(' ', '')}", "date", f"{age} (radiocarbon age)")
    return _calendar_date(min(years), max(years))


def _is_year(found: re.Match[str], number: int, era: str, scale: str) -> bool:
    if era == "bp":  # otherwise base pairs
        return bool(found["first_error"]) or _has(f"{words.CALIBRATED}|uncal", found[0])
    if _is(words.BEFORE_CHRIST, era) or _is(words.AFTER_CHRIST, era):
        return number > 0 and (bool(scale) or not re.search(r"[.,]\d\d?$", found["first"]))
    # `Ten years ago` counts from the writer's day, which only ages of centuries can ignore.
    if _is(words.BEFORE_PRESENT, era) or _is(r"(?-i:k[ay]\w*|M[ay]r?|[Mm]ya)", scale):
        return number >= 200
    return bool(era or found["ago"]) and _has(words.YEARS, found[0]) and number >= 1000


def _is_radiocarbon_age(found: re.Match[str], era: str, scale: str) -> bool:
    if _has(words.UNCALIBRATED, found[0]):
        return True
    measured = bool(found["first_error"]) and _is(words.BEFORE_PRESENT, era)
    return measured and not _has(words.CALIBRATED, found[0])


def _number(written: str, scale: str) -> int:
    """`3.500` and `3,500` are both thousands, but `3.5 ka` and `41.250 ka` hold decimals."""
    if scale:
        decimal = re.sub(r"[.,](?=.*[.,])|[^\d.,]", "", written).replace(",", ".")
        return round(float(decimal) * (1000 if _is(words.THOUSANDS, scale) else 1_000_000))
    return int(re.sub(r"[.,]\d\d?$|\D", "", written))


def _signed(number: int, era: str) -> int:
    if _is(words.BEFORE_CHRIST, era):
        year = 1 - number
    elif _is(words.AFTER_CHRIST, era):
        year = number
    else:
        year = _PRESENT - number
    return year if year > 0 else year - 1


def _read_centuries(found: re.Match[str]) -> Entity | None:
    years: list[int] = []
    for side in _sides(found):
        unit = _own_or_shared(found, side, "unit") or found["unit"]
        era = _own_or_shared(found, side, "era")
        if not unit or (found[side].isdigit() and not era and side == _sides(found)[-1]):
            return None
        length = 1000 if _is(words.MILLENNIUM, unit) else 100
        years += _bounds(_ordinal(found[side]), length, found[f"{side}_part"], era or "AD")
    return _calendar_date(min(years), max(years))


def _bounds(ordinal: int, length: int, part: str | None, era: str) -> list[int]:
    opens, closes = next(
        (shares for name, shares in words.PARTS.items() if _is(name, part)), (0, 1)
    )
    first, last = round(opens * length), round(closes * length) - 1
    if _is(words.AFTER_CHRIST, era):
        return [(ordinal - 1) * length + 1 + passed for passed in (first, last)]
    return [_signed(ordinal * length - passed, era) for passed in (first, last)]


def _ordinal(written: str) -> int:
    if digits := re.match(r"\d+", written):
        return int(digits[0])
    for number, spelt in enumerate(words.ORDINALS, start=1):
        if _is(spelt, written):
            return number
    values = [_ROMAN_DIGITS[digit] for digit in written.upper() if digit in _ROMAN_DIGITS]
    following = [*values[1:], 0]
    return sum(-v if v < after else v for v, after in zip(values, following, strict=True))


def _calendar_date(start: int, end: int) -> Entity | None:
    if start < _EARLIEST_YEAR or end > _LATEST_YEAR or 0 in (start, end):
        return None
    return Entity(
        f"date:{start}/{end}", "date", _wording(start, end), start_year=start, end_year=end
    )


def _wording(start: int, end: int) -> str:
    if start < 0 < end:
        return f"{-start} BC – AD {end}"
    years = str(abs(start)) if start == end else f"{abs(start)}–{abs(end)}"
    return f"{years} BC" if end < 0 else f"AD {years}"
