"""Word 97 to 2003, as it reads with all tracked changes accepted.

Offsets and codes are those of Microsoft's specification, [MS-DOC].
"""

import re
import struct
from bisect import bisect_right
from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise
from typing import NamedTuple

import olefile

from .....common.errors import InvalidInput
from ..draft import Draft, Paragraph, Role, typed_paragraphs
from . import DAMAGED, NEEDS_PASSWORD, symbols

_FIRST_WORD_97 = 0xC0
_ENCRYPTED, _SECOND_TABLE = 0x0100, 0x0200
_DELETED, _FONT_SIZE, _FONT, _SYMBOL = 0x0800, 0x4A43, 0x4A4F, 0x6A09
_OPERAND_BYTES = (1, 1, 2, 4, 2, 2, None, 3)
_DEFAULT_SIZE = 12.0
# The parts of the text in their order. Running heads and reviewers' comments are left out.
_STORIES: tuple[Role | None, ...] = ("body", "note", None, None, None, "note", "body")
_PARAGRAPH_END = re.compile("[\r\x07\x0c]")
_FIELD_MARK = re.compile("([\x13\x14\x15])")


class _Run(NamedTuple):
    """Characters formatted alike, from a byte offset up to the next run's."""

    start: int
    deleted: bool = False
    size: float = _DEFAULT_SIZE
    font: str = ""
    symbol: str = ""  # what each `(` stands for, if Insert Symbol put it there

    def shown(self, text: str) -> str:
        return text.replace("(", self.symbol) if self.symbol else symbols.as_shown(text, self.font)


def read_doc(data: bytes) -> Draft:
    try:
        with olefile.OleFileIO(BytesIO(data)) as container:
            # A DOCX with a password is wrapped in the container of the old format.
            if container.exists("EncryptedPackage"):
                raise InvalidInput(NEEDS_PASSWORD)
            word = container.openstream("WordDocument").read()
            table = container.openstream(_table_name(word)).read()
        return Draft(list(_paragraphs(word, table)))
    except (OSError, struct.error, IndexError, ValueError) as error:
        raise InvalidInput(DAMAGED) from error


def _table_name(word: bytes) -> str:
    version, flags = struct.unpack_from("<2xH6xH", word)
    if flags & _ENCRYPTED:
        raise InvalidInput(NEEDS_PASSWORD)
    if version < _FIRST_WORD_97:
        raise InvalidInput("It was saved by Word 95 or earlier. Save it again as DOCX.")
    return "1Table" if flags & _SECOND_TABLE else "0Table"


def _paragraphs(word: bytes, table: bytes) -> Iterator[Paragraph]:
    runs = sorted([_Run(0), *_runs(word, table)], key=lambda run: run.start)
    pieces = list(_pieces(word, table))
    start = 0
    for role, length in zip(_STORIES, struct.unpack_from("<7I", word, 0x4C), strict=True):
        if role:
            yield from _story(_texts(word, pieces, runs, start, start + length), role)
        start += length


def _story(texts: Iterator[tuple[str, float]], role: Role) -> Iterator[Paragraph]:
    pending, pending_size = "", 0.0
    for text, size in _without_field_codes(texts):
        *finished, rest = _PARAGRAPH_END.split(text.replace("\x0b", "\n").replace("\x1e", "-"))
        for ending in finished:
            yield from typed_paragraphs(pending + ending, role, pending_size if pending else size)
            pending = ""
        pending, pending_size = pending + rest, pending_size if pending else size
    yield from typed_paragraphs(pending, role, pending_size)


def _without_field_codes(texts: Iterator[tuple[str, float]]) -> Iterator[tuple[str, float]]:
    """A field is its code and then its result, between three marks. Fields nest."""
    depth = 0
    in_code: list[int] = []  # the depths of the open fields whose results have not begun
    for text, size in texts:
        for part in _FIELD_MARK.split(text):
            if part == "\x13":
                depth += 1
                in_code.append(depth)
            elif part in ("\x14", "\x15"):
                if in_code[-1:] == [depth]:
                    in_code.pop()
                depth -= part == "\x15"
            elif not in_code:
                yield part, size


class _Piece(NamedTuple):
    """A stretch of the text, in characters, and where its bytes are."""

    start: int
    end: int
    offset: int
    width: int


def _pieces(word: bytes, table: bytes) -> Iterator[_Piece]:
    (position,) = struct.unpack_from("<I", word, 0x1A2)
    while table[position] == 1:  # formatting that fast saves put before the table of pieces
        position += 3 + struct.unpack_from("<H", table, position + 1)[0]
    count = struct.unpack_from("<I", table, position + 1)[0] // 12
    bounds = struct.unpack_from(f"<{count + 1}I", table, position + 5)
    for index, (start, end) in enumerate(pairwise(bounds)):
        (offset,) = struct.unpack_from("<2xI", table, position + 9 + 4 * count + 8 * index)
        narrow = offset & 1 << 30
        yield _Piece(start, end, (offset - narrow) // 2 if narrow else offset, 1 if narrow else 2)


def _texts(
    word: bytes, pieces: list[_Piece], runs: list[_Run], start: int, end: int
) -> Iterator[tuple[str, float]]:
    """The characters from `start` to `end` that are not deleted, with their size."""
    starts = [run.start for run in runs]
    for piece in pieces:
        low = piece.offset + (max(start, piece.start) - piece.start) * piece.width
        high = piece.offset + (min(end, piece.end) - piece.start) * piece.width
        if low < high > len(word):
            raise ValueError("the text runs past the end of the file")
        while low < high:
            index = bisect_right(starts, low)
            stop = min([high, *starts[index : index + 1]])
            if not (run := runs[index - 1]).deleted:
                encoding = "cp1252" if piece.width == 1 else "utf-16-le"
                yield run.shown(word[low:stop].decode(encoding, "replace")), run.size
            low = stop


def _runs(word: bytes, table: bytes) -> Iterator[_Run]:
    """Character formatting lies in pages of 512 bytes, which the table lists."""
    position, length = struct.unpack_from("<II", word, 0xFA)
    count, fonts = length // 8, dict(enumerate(_fonts(word, table)))
    for number in struct.unpack_from(f"<{count}I", table, position + 4 * (count + 1)):
        page = word[512 * number : 512 * (number + 1)]
        for index, start in enumerate(struct.unpack_from(f"<{page[-1]}I", page)):
            at = 2 * page[4 * (page[-1] + 1) + index]
            found = dict(_properties(page[at + 1 : at + 1 + page[at]])) if at else {}
            deleted = bool(found.get(_DELETED, 0) & 1)  # 0x80 says "as in its style": not deleted
            size = found.get(_FONT_SIZE, 0) / 2 or _DEFAULT_SIZE
            code, its_font = divmod(found.get(_SYMBOL, 0), 0x10000)
            symbol = symbols.inserted(code, fonts.get(its_font, "")) if code else ""
            yield _Run(start, deleted, size, fonts.get(found.get(_FONT, -1), ""), symbol)


def _fonts(word: bytes, table: bytes) -> Iterator[str]:
    """Their names, in the order in which runs count them."""
    start, length = struct.unpack_from("<II", word, 0x112)
    listing, position = table[start : start + length], 4
    while position < len(listing):
        end = position + 1 + listing[position]
        yield listing[position + 40 : end].decode("utf-16-le", "replace").partition("\0")[0]
        position = end


def _properties(group: bytes) -> Iterator[tuple[int, int]]:
    position = 0
    while position + 2 < len(group):
        (code,) = struct.unpack_from("<H", group, position)
        length = _OPERAND_BYTES[code >> 13] or 1 + group[position + 2]
        yield code, int.from_bytes(group[position + 2 : position + 2 + length], "little")
        position += 2 + length
