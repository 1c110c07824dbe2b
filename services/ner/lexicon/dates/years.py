"""Dates given in years: `2200–1600 BC`, `AD 43`, `42 ka cal BP`, `4550 ± 40 BP`."""

import re

from ..entity import Entity
from . import words
from .calendar import calendar_date, own_or_shared, radiocarbon_age, sides, signed
from .words import mentions, says

_NUMBER = r"\d{1,3}(?:[.,'’ \u00a0\u202f\u2009]\d{3}){1,3}(?!\d)|\d{1,9}(?:[.,]\d{1,2})?"
_NOTE = rf"(?:\s*(?:{words.CALIBRATED}|{words.UNCALIBRATED}|{words.YEARS}))"
_ABOUT = r"(?:(?:ca?\.|circa|ca|about|~)\s*)?"
_AGE_UNIT = r"(?-i:k[ay]\w*|M[ay]r?|[Mm]ya)"  # needs no era after it
# In medicine AD, BC and BP are Alzheimer's disease, breast cancer and blood pressure.
_COUNTED = re.compile(
    r"[ -](?:patient|case|subject|participant|sample|cell|brain|survivor|wom[ae]n|measur|reading"
    r"|mice|dementia|tissue|mark(?:ed|ing))|[-–]\d"
)
_YOUNGEST_AGE = 200
_YOUNGEST_AGO = 1000  # `ago` counts from the writer's day, which only a great age can ignore


def _side(name: str) -> str:
    return (
        rf"(?:(?:cal\.?\s*)?(?P<{name}_prefix>(?-i:AD|A\.\s?D\.|BC(?=\s)|B\.\s?C\.))\s*)?"
        rf"(?P<{name}>{_NUMBER})(?:\s*{words.PLUS_OR_MINUS}\s*(?P<{name}_error>{_NUMBER}))?"
        rf"(?:\s*(?P<{name}_scale>{words.THOUSANDS}|{words.MILLIONS}))?{_NOTE}{{0,3}}"
        rf"(?:\s*(?P<{name}_era>{words.ERA}|{words.AGO})"
        rf"(?:\s+(?:{words.CALIBRATED}|uncal\.?))?)?"
    )


YEARS = re.compile(
    rf"{words.OPENS}(?=[\dabciv])(?P<lead>(?:(?P<ago>{words.AGO_BEFORE})\s+)?{_side('first')})"
    rf"(?:(?P<through>{words.THROUGH}){_ABOUT}{_side('last')})?{words.CLOSES}",
    re.IGNORECASE,
)


def read_years(found: re.Match[str]) -> list[Entity]:
    """The one reading of a match of `YEARS`, or none if it is no date."""
    if _COUNTED.match(found.string, found.end()) or (found["last"] and not _is_range(found)):
        return []
    years = []
    for side in sides(found):
        era = own_or_shared(found, side, "era", "prefix")
        scale = own_or_shared(found, side, "scale")
        number = _number(_unabridged(found, side, era), scale)
        error = _number(found[f"{side}_error"] or "0", scale)
        if not _is_year(found, number, era, scale):
            return []
        years += [signed(number - error, era), signed(number + error, era)]
    date = radiocarbon_age(found[0]) if _is_radiocarbon_age(found, era) else calendar_date(years)
    return [date] if date else []


def _is_range(found: re.Match[str]) -> bool:
    """Two measurements are not, nor is `layer 4 to 2200 BC`."""
    if found["first_error"] or mentions(words.UNCALIBRATED, found["lead"]):
        return False
    if found["first_era"] or found["first_prefix"] or found["first_scale"]:
        return True
    first, last = (_number(found[side], found["last_scale"] or "") for side in sides(found))
    return 10 * first >= last or says(words.AFTER_CHRIST, found["last_era"])


def _unabridged(found: re.Match[str], side: str, era: str) -> str:
    """The end of `AD 1348–50` is 1350, and that of `323/2 BC` is 322."""
    first, written = found["first"], found[side]
    if side == "first" or not (first + written).isdigit() or len(written) >= len(first):
        return str(written)
    if found["first_era"] or (
        found["first_prefix"] and (found["last_era"] or found["last_prefix"])
    ):
        return str(written)
    abridged = says(words.AFTER_CHRIST, era) or "/" in found["through"] or written[0] == "0"
    return str(first[: -len(written)] + written if abridged else written)


def _is_year(found: re.Match[str], number: int, era: str, scale: str) -> bool:
    if era == "bp":  # base pairs, unless it says otherwise
        return mentions(rf"{words.CALIBRATED}|{words.UNCALIBRATED}|{words.YEARS}", found[0])
    if says(words.BEFORE_CHRIST, era) or says(words.AFTER_CHRIST, era):
        return number > 0 and (bool(scale) or not re.search(r"[.,]\d\d?$", found["first"]))
    if says(words.BEFORE_PRESENT, era) or says(_AGE_UNIT, scale):
        return number >= _YOUNGEST_AGE
    return bool(era or found["ago"]) and mentions(words.YEARS, found[0]) and number >= _YOUNGEST_AGO


def _is_radiocarbon_age(found: re.Match[str], era: str) -> bool:
    if mentions(words.UNCALIBRATED, found[0]):
        return True
    measured = bool(found["first_error"] or found["last_error"]) and says(words.BEFORE_PRESENT, era)
    return measured and not mentions(words.CALIBRATED, found[0])


def _number(written: str, scale: str) -> int:
    """`3.500` and `3,500` are both thousands, but `3.5 ka` and `41.250 ka` hold decimals."""
    if scale:
        decimal = re.sub(r"[.,](?=.*[.,])|[^\d.,]", "", written).replace(",", ".")
        return round(float(decimal) * (1000 if says(words.THOUSANDS, scale) else 1_000_000))
    return int(re.sub(r"[.,]\d\d?$|\D", "", written))
