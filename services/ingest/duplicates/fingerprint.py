"""What is kept of a document in order to recognise it again."""

import heapq
import json
import zlib
from collections.abc import Iterator
from hashlib import blake2b
from typing import NamedTuple, Self

from ..reading.extracted import Extracted
from .normalising import first_number, page_range, plain_title, plain_venue, surname, words

SKETCH_SIZE = 128
_SHINGLE_WORDS = 4
_SKETCH_KEYS = 6  # texts that are 60% alike share one of these in 99 cases of 100
_AUTHORS_KEPT = 6
_ABSTRACT_WORDS = 40
_SHORTEST_ABSTRACT = 20  # words; anything shorter is `No abstract available`
_TITLE_KEY_LETTERS = 24
_LOCATOR_FIELDS = (
    ("volume", "vl", "vi", "vol"),
    ("issue", "ip", "is", "number"),
    ("pages", "sp", "bp", "pg", "page start", "start page", "first page", "medlinepgn"),
    ("ep", "page end", "end page", "last page"),
)


class Fingerprint(NamedTuple):
    """Normalised fields. What is not known is empty or zero."""

    title: str
    surnames: list[str]
    year: int
    doi: str
    venue: str
    volume: int
    issue: int
    first_page: int
    last_page: int
    abstract: str  # its opening
    sketch: list[int]  # of a full text: the smallest hashes of its runs of words

    @classmethod
    def of(cls, document: Extracted) -> Self:
        metadata = document.metadata
        abstract = words(metadata.abstract[: 12 * _ABSTRACT_WORDS])[:_ABSTRACT_WORDS]
        return cls(
            plain_title(metadata.title),
            list(filter(None, map(surname, metadata.authors[:_AUTHORS_KEPT]))),
            metadata.year or 0,
            metadata.doi.lower(),
            plain_venue(metadata.venue),
            *_locator(document.fields),
            " ".join(abstract) if len(abstract) >= _SHORTEST_ABSTRACT else "",
            _sketch(document.text) if document.kind == "full_text" else [],
        )

    def to_json(self) -> str:
        return json.dumps(self, separators=(",", ":"))

    @classmethod
    def from_json(cls, stored: str) -> Self:
        return cls(*json.loads(stored))

    def keys(self) -> set[int]:
        """Signed 64-bit numbers, of which duplicates share at least one and strangers seldom do."""
        digests = (blake2b(trait.encode(), digest_size=8).digest() for trait in self._traits())
        return {int.from_bytes(digest, signed=True) for digest in digests}

    def _traits(self) -> Iterator[str]:
        """Each survives damage that spoils the others."""
        letters = self.title.replace(" ", "")
        author = self.surnames[0] if self.surnames else ""
        if self.doi:
            yield f"doi {self.doi}"
        if letters:
            yield f"title {letters}"
            yield f"opening {letters[:_TITLE_KEY_LETTERS]} {author[:2]}"
            yield f"ending {letters[-_TITLE_KEY_LETTERS:]} {self.year}"
        if letters and author:
            yield f"author {author} {self.year} {max(self.title.split(), key=len)[:6]}"
        if self.volume and self.first_page:
            yield f"locator {self.volume} {self.first_page} {self.year}"
        if self.abstract:
            yield f"abstract {self.abstract[:100]}"
        if self.sketch:  # among many reports from one template, the single hashes are all crowded
            yield f"text {self.sketch}"
        yield from (f"shingle {shingle}" for shingle in self.sketch[:_SKETCH_KEYS])


def _locator(fields: dict[str, str]) -> tuple[int, int, int, int]:
    """Volume, issue, first page and last page."""
    named = {name.lower(): value for name, value in fields.items() if value}
    if "pmid" not in named:
        named.pop("pg", None)  # pages in PubMed, but their count in Web of Science
    volume, issue, pages, last_page = (
        next((named[name] for name in names if name in named), "") for names in _LOCATOR_FIELDS
    )
    return first_number(volume), first_number(issue), *page_range(f"{pages}-{last_page}")


def _sketch(text: str) -> list[int]:
    """A bottom-k MinHash (Broder 1997)."""
    tokens = words(text)
    starts = range(max(len(tokens) - _SHINGLE_WORDS + 1, bool(tokens)))
    hashes = {zlib.crc32(" ".join(tokens[i : i + _SHINGLE_WORDS]).encode()) for i in starts}
    return heapq.nsmallest(SKETCH_SIZE, hashes)
