"""RIS, NBIB, Web of Science and EndNote: a tag opens a line, and other lines continue it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ..extracted import Failure
from .entry import Entry, gather
from .names import by_role
from .own_exports import unpack_notes


@dataclass(frozen=True)
class Dialect:
    tag_line: re.Pattern[str]  # matches up to the value; its group is the tag
    first_tag: str
    last_tag: str | None = None
    file_tags: frozenset[str] = frozenset()  # these describe the file and no record
    # Tags whose further lines are further values, not wrapped text. None means all.
    list_tags: frozenset[str] | None = None

    def joiner(self, tag: str) -> str:
        return "\n" if self.list_tags is None or tag in self.list_tags else " "


# Files joined with `cat` have byte-order marks in the middle, and those that have been through a
# word processor have its spaces and dashes.
RIS = Dialect(re.compile(r"\ufeff? *([A-Z][A-Z0-9]{1,3})\s\s[-–—]"), "TY", "ER")
# Kept apart from RIS proper, where a wrapped line may well start "UK - ".
LOOSE_RIS = Dialect(re.compile(r"\ufeff?\s*([A-Za-z][A-Za-z0-9])\s+-(?!\S)"), "TY", "ER")
_MEDLINE_TAG = re.compile(r"\ufeff?(?=.{4}[-–—](?!\S))([A-Z][A-Z0-9]{1,3})\s*[-–—]")
NBIB = Dialect(_MEDLINE_TAG, "PMID", list_tags=frozenset())
ERIC_NBIB = Dialect(_MEDLINE_TAG, "OWN", list_tags=frozenset())
WEB_OF_SCIENCE = Dialect(
    re.compile(r"\ufeff?([A-Z][A-Z0-9])(?!\S)"),
    "PT",
    "ER",
    file_tags=frozenset({"FN", "VR", "EF"}),
    list_tags=frozenset({"AU", "AF", "BA", "BE", "BF", "CA", "C1", "CR"}),
)
ENDNOTE = Dialect(re.compile(r"\ufeff?(%\S)(?!\S)"), "%0")
_OTHER_OPENING = re.compile(r"^(?:TY\s+-|PMID-|PT [A-Z]$|%0 |@\w+\{)", re.MULTILINE | re.IGNORECASE)
_MIXED = "Records in another format seem to follow. Save each export as a file of its own."


@dataclass(slots=True)
class _Record:
    line: int = 0
    values: list[tuple[str, str]] = field(default_factory=list)
    opened: bool = False
    titles: int = 0
    ending: str | None = None  # what follows its closing tag, if it has one


def read_tagged(lines: Iterable[str], dialect: Dialect) -> Iterator[Entry | Failure]:
    for record in _records(lines, dialect):
        place, fields = f"line {record.line}", unpack_notes(gather(record.values))
        warnings = []
        if record.titles > 1:
            warnings.append("The record has several titles, so it may be several run together.")
        if record.ending is None and dialect.last_tag:
            if "title" not in by_role(fields):
                yield Failure(place, "The record breaks off: it has no title and no ER line.")
                continue
            warnings.append("The record has no ER line, so it may be cut short.")
        yield Entry(place, fields, tuple(warnings))
        if _OTHER_OPENING.search(record.ending or ""):
            yield Failure(f"after the record at {place}", _MIXED)


def _records(lines: Iterable[str], dialect: Dialect) -> Iterator[_Record]:
    record = _Record()
    for number, tag, value in _tags(lines, dialect):
        closing = tag == dialect.last_tag
        if closing or (record.opened and tag == dialect.first_tag):
            record.ending = value if closing else None
            if record.line:
                yield record
            record = _Record()
        if not closing and tag not in dialect.file_tags:
            record.line = record.line or number
            record.opened |= tag == dialect.first_tag
            record.titles += tag == "TI"
            record.values.append((tag, value))
    if record.line:
        yield record


def _tags(lines: Iterable[str], dialect: Dialect) -> Iterator[tuple[int, str, str]]:
    """Each tag with its line and whole value. Counters and links between records fall to ER."""
    start, tag = 0, ""
    parts: list[str] = []
    for number, line in enumerate(lines, 1):
        if match := dialect.tag_line.match(line):
            if tag:
                yield start, tag, dialect.joiner(tag).join(parts).strip()
            start, tag, parts = number, match[1].upper(), [line[match.end() :].strip()]
        elif tag and (text := line.strip()):
            parts.append(text)
    if tag:
        yield start, tag, dialect.joiner(tag).join(parts).strip()
