"""The year of publication, as distinct from the years that a text is about."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

from .doi import DOI, is_citation
from .front import Front, Title

YEAR = re.compile(r"(?<![\w–-])(?:1[6-9]|20)\d\d(?!\d|[–-]\d{4}| ?(?:BC|BP|cal|a\.C))")
_DAY = r"(?:\d{1,2}\D{1,12})?"
_PUBLISHED = re.compile(
    r"(?:©|\bcopyright|\bpublished|\bpubblicato|발행일)[^\d.]{0,40}" + _DAY, re.IGNORECASE
)
_ACCEPTED = re.compile(r"\baccepted\D{0,14}" + _DAY, re.IGNORECASE)
_NOT_PUBLICATION = re.compile(
    r"download|access(?:ed|o)|retrieved|printed|received|scaricato|@", re.IGNORECASE
)
# A line that says where the document appeared.
_SOURCE = re.compile(
    r"^proceedings of|\b(?:conference|journal|vol\.|pp\.)|\(\d{4}\)[ ,;:]+\d|\d \(\d{4}\)",
    re.IGNORECASE,
)
_MAX_DATE_LENGTH = 45
_MAX_SOURCE_LENGTH = 250


def find_year(front: Front, title: Title) -> int | None:
    latest = datetime.now(UTC).year + 1
    years = (
        int(year)
        for text in _dated_phrases(front, title)
        for year in YEAR.findall(DOI.sub("", text))
    )
    return next((year for year in years if year <= latest), None)


def _dated_phrases(front: Front, title: Title) -> Iterator[str]:
    """The surest first."""
    opening = [paragraph.text for paragraph in front.opening()]
    margins = [margin.text for margin in front.margins() if not margin.text.isdigit()]
    yield from _after(_PUBLISHED, [text for text in margins + opening if len(text) < 700])
    masthead = [text for text in margins + opening[: title.start] if len(text) < _MAX_SOURCE_LENGTH]
    yield from (text for text in masthead if not _NOT_PUBLICATION.search(text))
    rest = opening[title.stop :]
    yield from filter(_is_source, rest)
    yield from _after(_ACCEPTED, rest)
    lines = (
        line
        for paragraph in front.opening()[title.stop :][:12]
        if len(paragraph.text) < _MAX_SOURCE_LENGTH
        for line in paragraph.lines()
    )
    yield from (line for line in lines if _is_date(line))


def _after(cue: re.Pattern[str], texts: list[str]) -> Iterator[str]:
    return (text[match.end() :][:9] for text in texts for match in cue.finditer(text))


def _is_source(text: str) -> bool:
    """The document's own source, and not a footnote that cites another's."""
    if len(text) > _MAX_SOURCE_LENGTH:
        return text.startswith("Proceedings of")
    return bool(_SOURCE.search(text)) and not is_citation(text) and not text.endswith(").")


def _is_date(line: str) -> bool:
    """A short line that ends in a year, such as `Rome, May 1998`, or an ISO date."""
    is_dated = YEAR.fullmatch(line[-4:]) or re.fullmatch(r"\d{4}-\d\d-\d\d", line)
    return len(line) <= _MAX_DATE_LENGTH and bool(is_dated)
