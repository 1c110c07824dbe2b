"""The lines of a PDF page, as its text layer gives them.

PDFium is asked about each line, not about each character: that is where the speed comes from.
"""

import ctypes
import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, repeat
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from .cleaning import clean
from .glyphs import mended, needs_mending
from .layout.lines import Interval, Line, Page, join_fragments, merged

# PDFium puts U+FFFE, and no line break, for a hyphen at the end of a line.
_LINE = re.compile(r"\S[^\r\n\ufffe]*\ufffe?")
_MIN_COLUMN_WIDTH = 9  # in sizes of type; narrower stretches are cells of a table's row
_MIN_COLUMN_LINES = 3
_DIAGONAL = -1


class _Row(NamedTuple):
    """What PDFium takes for one line, which may run across columns."""

    line: Line
    start: int  # the index of its first character
    direction: int  # in quarter turns
    stretches: list[Interval]  # its text between wide gaps


def read_text_layer(page: pdfium.PdfPage, number: int) -> Page:
    layer = _Layer(page, number)
    by_direction = layer.lines()
    main = max(by_direction, key=lambda d: sum([len(x.text) for x in by_direction[d]]), default=0)
    lines = _tidied(by_direction.pop(main, []))
    turned = [line for others in by_direction.values() for line in _tidied(others)]
    return Page(lines, layer.height(main), turned)


def _tidied(fragments: list[Line]) -> list[Line]:
    lines = join_fragments(fragments)
    for line in lines:
        line.text = clean(line.text).lstrip()
    return [line for line in lines if line.text]


def _column_starts(rows: list[_Row]) -> list[float]:
    """Where a further column begins, in a file that draws a whole row of the page at a time."""
    starts = Counter(
        round(left)
        for row in rows
        if len(row.stretches) > 1
        and all(right - left > _MIN_COLUMN_WIDTH * row.line.size for left, right in row.stretches)
        for left, _ in row.stretches[1:]
    )
    return [x for x in starts if starts[x - 1] + starts[x] + starts[x + 1] >= _MIN_COLUMN_LINES]


class _Layer:
    def __init__(self, page: pdfium.PdfPage, number: int) -> None:
        self._number = number
        self._page_box: tuple[float, float, float, float] = page.get_bbox()
        self._text_page = page.get_textpage()
        self._handle = self._text_page.raw
        self._matrix = raw.FS_MATRIX()
        self._box = [ctypes.c_double() for _ in range(4)]
        # ctypes would make these anew for every call, which takes longer than the call.
        self._matrix_pointer = ctypes.byref(self._matrix)
        self._box_pointers = [ctypes.byref(side) for side in self._box]

    def height(self, direction: int) -> float:
        left, bottom, right, top = self._page_box
        return right - left if direction in (1, 3) else top - bottom

    def lines(self) -> dict[int, list[Line]]:
        """By direction, in the order of drawing."""
        text = self._text()
        rows = list(self._rows(text))
        column_starts = _column_starts(rows)
        if column_starts:
            rows = [piece for row in rows for piece in self._cut(row, column_starts)]
        if needs_mending(text):
            for row in rows:
                self._mend(row)
        lines: dict[int, list[Line]] = {}
        for row in rows:
            lines.setdefault(row.direction, []).append(row.line)
        return lines

    def _text(self) -> str:
        """The page's text, with one character for each of PDFium's, so that indexes agree."""
        count = self._text_page.count_chars()
        text: str = self._text_page.get_text_range()
        if len(text) == count:
            return text
        codes = map(raw.FPDFText_GetUnicode, repeat(self._handle), range(count))
        text = "".join([chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes])
        return text.replace("\x02", "\ufffe")

    def _rows(self, text: str) -> Iterator[_Row]:
        shown = text.replace("\ufffe", "-").replace("\xad\r", "-\r")
        for match in _LINE.finditer(text):
            start, end = match.span()
            middle = (start + end) // 2
            while text[middle].isspace():  # PDFium makes spaces up, and they have no type
                middle -= 1
            direction, baseline, size = self._setting(middle)
            if stretches := self._stretches(start, end, direction, size):
                line = Line(
                    shown[start:end],
                    stretches[0][0],
                    stretches[-1][1],
                    baseline,
                    size,
                    self._number,
                )
                yield _Row(line, start, direction, stretches)

    def _setting(self, index: int) -> tuple[int, float, float]:
        """The direction, baseline and size of one character."""
        matrix = self._matrix
        raw.FPDFText_GetMatrix(self._handle, index, self._matrix_pointer)
        a, b = matrix.a, matrix.b
        size = abs(raw.FPDFText_GetFontSize(self._handle, index)) * math.hypot(matrix.c, matrix.d)
        if not 2 < size < 200:  # bitmap fonts have units of their own
            _, low, _, high = self._text_page.get_charbox(index, loose=True)
            size = min(200, max(2, high - low))
        size = int(10 * size + 0.5) / 10
        left, bottom, right, top = self._page_box
        if abs(b) <= 0.2 * abs(a):
            return (0, top - matrix.f, size) if a > 0 else (2, matrix.f - bottom, size)
        if abs(a) <= 0.2 * abs(b):
            return (1, matrix.e - left, size) if b > 0 else (3, right - matrix.e, size)
        return _DIAGONAL, top - matrix.f, size

    def _stretches(self, start: int, end: int, direction: int, gap: float) -> list[Interval]:
        """How far along the line these characters reach, split at gaps wider than `gap`."""
        handle, (left, top, right, bottom) = self._handle, self._box
        low, high = (bottom, top) if direction in (1, 3) else (left, right)
        extents = []
        for index in range(raw.FPDFText_CountRects(handle, start, end - start)):
            raw.FPDFText_GetRect(handle, index, *self._box_pointers)
            extents.append((-high.value, -low.value) if direction > 1 else (low.value, high.value))
        return merged(extents, gap) if len(extents) > 1 else extents

    def _cut(self, row: _Row, column_starts: list[float]) -> Iterator[_Row]:
        line, start, direction, stretches = row
        for (_, right), (left, _) in pairwise(stretches):
            if any(right < x < left + 2 for x in column_starts):
                length = self._length_before(left, start, len(line.text), direction)
                yield _Row(
                    replace(line, text=line.text[:length], right=right), start, direction, []
                )
                line, start = replace(line, text=line.text[length:], left=left), start + length
        yield _Row(line, start, direction, [])

    def _length_before(self, position: float, start: int, length: int, direction: int) -> int:
        def reaches(offset: int) -> bool:
            stretches = self._stretches(start, start + offset + 1, direction, 0)
            return bool(stretches) and stretches[-1][1] > position

        return bisect_left(range(length), True, key=reaches)

    def _mend(self, row: _Row) -> None:
        def span(offset: int) -> Interval:
            left, _, right, _ = self._text_page.get_charbox(row.start + offset, loose=True)
            return left, right

        if row.direction == 0:
            row.line.text = mended(row.line.text, span, row.line.size)
