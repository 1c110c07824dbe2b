"""Runs the date patterns over a text."""

import re
from collections.abc import Callable, Iterator

from ..entity import Entity, Match
from . import words
from .calendar import calendar_date
from .centuries import CENTURIES, read_centuries
from .years import YEARS, read_years

Reader = Callable[[re.Match[str]], list[Entity]]

_REACH = 100  # characters; no date is longer
# Each date holds one of these, so the costly patterns need run only on the text around them.
_YEAR_CUE = re.compile(
    r"B\.?\s?[CP]|A\.?\s?D\.?\s*\d"
    r"|[\d\sl](?:A\.?\s?D|C\.?\s?E|[ad]\.?\s?C|[AD]\.\s?C|[ad]\.c\.|a\.e\.v"
    r"|bp|k[ay]|M[ay]|mya|(?:ago|fa)(?![a-z])|geleden|Jahren"
    r"|[vnu]\.\s?[CZhudè]|dal pres|before pres|vor heute)"
    r"|Chr|Cristo|J\.?\s?[-‑–]?\s?C|ère|l\sy\sa"
)
_CENTURY_CUE = re.compile(
    r"[Cc]ent(?:ur|\.)|CENTUR|[Ss]ec(?:ol|c?\.)|SECOL|J(?:ahrh|ahrt|h|t)|[Ss]iècle|eeuw|[Mm]ill[eé]n"
    r"|mill\.|\s[cs]\.\s*[ABCadv]"
)


def find_dates(text: str) -> Iterator[Match]:
    """The dates that say what they are: a bare `1991` may as well be a count or a citation."""
    return (Match(found.start(), found.end(), "date") for found, _ in _dates(text))


def date_readings(phrase: str) -> list[Entity]:
    """What a phrase that is known to be a date may mean. Here a bare year counts too."""
    if dates := list(_dates(phrase)):
        return max(dates, key=lambda date: len(date[0][0]))[1]
    bare = re.fullmatch(rf"\D*([12]\d{{3}})(?:{words.THROUGH}([12]\d{{3}}))?\W*", phrase)
    years = [int(year) for year in bare.groups() if year] if bare else []
    date = calendar_date(years) if years and years == sorted(years) else None
    return [date] if date else []


def _dates(text: str) -> Iterator[tuple[re.Match[str], list[Entity]]]:
    yield from _scan(text, _YEAR_CUE, YEARS, read_years)
    yield from _scan(text, _CENTURY_CUE, CENTURIES, read_centuries)


def _scan(
    text: str, cue: re.Pattern[str], pattern: re.Pattern[str], read: Reader
) -> Iterator[tuple[re.Match[str], list[Entity]]]:
    for position, end in _stretches_around(cue, text):
        while found := pattern.search(text, position, end):
            if found["last"] and not read(found):  # no range, but each end may be a date
                found = pattern.match(text, found.start(), found.end("lead")) or found
            readings = read(found)
            if readings:
                yield found, readings
            position = found.end() if readings else found.end("first")


def _stretches_around(cue: re.Pattern[str], text: str) -> list[list[int]]:
    stretches: list[list[int]] = []
    for found in cue.finditer(text):
        start, end = max(0, found.start() - _REACH), found.end() + _REACH
        if stretches and start <= stretches[-1][1]:
            stretches[-1][1] = end
        else:
            stretches.append([start, end])
    return stretches
