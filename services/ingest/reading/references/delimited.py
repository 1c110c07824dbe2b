"""CSV and TSV. A stray quote costs at most its own row."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ..extracted import Failure
from .entry import Entry
from .own_exports import each_entry, is_own_export, unguard
from .tables import HEADER_SEARCH_ROWS, Row, header_score, read_rows

# A cell may hold a whole report; the module's own limit is 131,072 characters.
MAX_CELL_CHARACTERS = 20_000_000
csv.field_size_limit(MAX_CELL_CHARACTERS)
# If every line had a stray quote, each would otherwise swallow the rest of the file in its turn.
_MAX_LINES_RETAKEN = 20


class Header(NamedTuple):
    line: int
    delimiter: str
    cells: list[str]
    score: int


def find_header(lines: list[str], delimiters: str) -> Header | None:
    """The line and the delimiter that name the most parts of a citation."""
    candidates = (
        Header(number, delimiter, cells, header_score(cells))
        for number, line in enumerate(lines[:HEADER_SEARCH_ROWS], 1)
        for delimiter in delimiters
        for cells in csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    )
    best = max(candidates, key=lambda header: header.score, default=None)
    return best if best and best.score else None


def read_delimited(lines: Iterable[str], header: Header) -> Iterator[Entry | Failure]:
    rows = _rows(_Lines(islice(lines, header.line, None), header.line), header)
    entries = read_rows(header.cells, rows)
    return each_entry(unguard, entries) if is_own_export(header.cells) else entries


class _Lines:
    """Feeds the csv module, and can take back the lines that a stray quote made it swallow."""

    def __init__(self, lines: Iterator[str], passed: int) -> None:
        self._lines = lines
        self._returned: deque[str] = deque()
        self.taken: list[str] = []
        self.number = passed + 1  # of the first line taken

    def __iter__(self) -> _Lines:
        return self

    def __next__(self) -> str:
        if self._returned and len(self.taken) >= _MAX_LINES_RETAKEN:
            raise StopIteration
        self.taken.append(self._returned.popleft() if self._returned else next(self._lines))
        return self.taken[-1]

    def keep(self, count: int) -> None:
        self._returned.extendleft(reversed(self.taken[count:]))
        self.number += count
        self.taken = []


def _rows(lines: _Lines, header: Header) -> Iterator[Row | Failure]:
    reader = csv.reader(lines, delimiter=header.delimiter, strict=True, skipinitialspace=True)
    in_broken_row = False
    while True:
        place = f"line {lines.number}"
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = None
        if cells is None or _swallowed_rows(cells, lines.taken, header):
            row = _mend(place, lines.taken[0], header)
            in_broken_row = isinstance(row, Failure)
            lines.keep(1)
            yield row
            continue
        lines.keep(len(lines.taken))
        in_broken_row = in_broken_row and len(cells) < len(header.cells)
        if not in_broken_row:
            yield Row(place, cells)
        elif cells:
            yield Failure(place, "The line seems to belong to the broken row above it.")


def _swallowed_rows(cells: list[str], lines: list[str], header: Header) -> bool:
    """Whether a cell of several lines is really several rows between two stray quotes."""
    if len(lines) == 1:
        return False
    width = len(header.cells)
    whole_rows = width > 1 and all(line.count(header.delimiter) == width - 1 for line in lines)
    # Two or three lines of prose can have the right number of commas by chance.
    in_title = any(
        "\n" in cell and name.lower().endswith("title")
        for name, cell in zip(header.cells, cells, strict=False)
    )
    return whole_rows and (len(cells) != width or in_title or len(lines) > 3)


def _mend(place: str, line: str, header: Header) -> Row | Failure:
    """Read the line alone, taking as text any quote that does not enclose a whole cell."""
    if len(line) > MAX_CELL_CHARACTERS:
        return Failure(place, f"The row has a cell of over {MAX_CELL_CHARACTERS:,} characters.")
    mark = re.escape(header.delimiter)
    cell = rf'{mark}(?:"((?:(?!{mark}"(?!")).)*?)"(?={mark}|$)|([^{mark}]*))'
    found = re.finditer(cell, header.delimiter + line.rstrip("\n"))
    # One too many is enough to tell, and each may cost a scan of the whole line.
    cells = [
        (match[1] or "").replace('""', '"') or match[2] or ""
        for match in islice(found, len(header.cells) + 1)
    ]
    if len(cells) != len(header.cells):
        return Failure(place, 'The row has a stray quote ("). Remove it, or write it twice.')
    return Row(place, cells, ("The row has a stray quote, which was read as text.",))
