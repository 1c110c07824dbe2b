"""Telling from its content whether a text file holds references, and in which format."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePath
from typing import TextIO

from ..extracted import Failure
from . import tagged, xml
from .delimited import find_header, read_delimited
from .entry import Entry
from .tables import no_header

Reader = Callable[[TextIO], Iterator[Entry | Failure]]

OPENING_CHARACTERS = 65_536
# Providers put a few lines of their own first. More than this is prose that quotes a record,
# unless the file's name says otherwise.
_PREAMBLE_LINES = 8
_TAGGED_SUFFIXES = {".ris", ".bib", ".nbib", ".ciw", ".enw"}
_TABLE_SUFFIXES = {".csv", ".tsv", ".tab"}


def _read_bibtex(file: TextIO) -> Iterator[Entry | Failure]:
    from .bibtex import read_bibtex  # its libraries take a tenth of a second to import

    return read_bibtex(file)


def _dialect(dialect: tagged.Dialect) -> Reader:
    return partial(tagged.read_tagged, dialect=dialect)


_SIGNS: dict[str, Reader] = {
    r"^PMID- *\d": _dialect(tagged.NBIB),
    r"^OWN - ": _dialect(tagged.ERIC_NBIB),
    r"^ *(?:TY|ER)[ \xa0]{2}[-–—]": _dialect(tagged.RIS),
    r"(?i)^[ \t]*TY[^\S\n]+- ?\w+ *$": _dialect(tagged.LOOSE_RIS),
    r"^PT [A-Z] *\n[A-Z][A-Z0-9] ": _dialect(tagged.WEB_OF_SCIENCE),
    r"^%0 .*\n+%\S ": _dialect(tagged.ENDNOTE),
    r"^[ \t]*@[A-Za-z][A-Za-z ]*(?:\n?\{|\()": _read_bibtex,
}
_TAG_OR_COMMENT = re.compile(r"\s*$|%|[A-Z][A-Z0-9]  -")


def reader_for(opening: str, name: str) -> Reader | None:
    """The reader for a file that opens so, or None if it holds something else."""
    suffix = PurePath(name).suffix.lower()
    if re.match(r"\s*<[?!A-Za-z]", opening):
        return _xml_reader(opening)
    return _tagged_reader(opening, suffix) or _table_reader(opening.split("\n"), suffix)


def _xml_reader(opening: str) -> Reader | None:
    if re.search(r"<Pubmed(?:ArticleSet|Article|BookArticle)[\s>]", opening[:2000]):
        return xml.read_pubmed
    return xml.read_endnote if re.search(r"<records>\s*<record[\s>]", opening[:2000]) else None


def _tagged_reader(opening: str, suffix: str) -> Reader | None:
    found = [
        (match.start(), reader)
        for sign, reader in _SIGNS.items()
        if (match := re.search(sign, opening, re.MULTILINE))
    ]
    if not found:
        return None
    start, reader = min(found, key=lambda sign: sign[0])
    preamble = [line for line in opening[:start].split("\n") if not _TAG_OR_COMMENT.match(line)]
    return reader if len(preamble) <= _PREAMBLE_LINES or suffix in _TAGGED_SUFFIXES else None


def _table_reader(lines: list[str], suffix: str) -> Reader | None:
    # A line of prose that says "Abstract" is no header, nor is a Markdown table's.
    named_table = suffix in _TABLE_SUFFIXES
    header = find_header(lines, ",;\t|" if named_table else ",;\t")
    if header and (named_table or header.score > 1 or (header.line == 1 and header.cells[1:])):
        return partial(read_delimited, header=header)
    if named_table:
        raise no_header(re.split(r"[,;\t]", lines[0]))
    return None
