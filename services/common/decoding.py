"""Bytes to text. The character set is chardet's call."""

from pathlib import Path
from typing import TextIO

import chardet

SAMPLE_BYTES = 200_000
# One legacy set for the Latin alphabet: given a file with few accents and a choice of several,
# chardet picks a wrong one as often as not.
_CANDIDATES = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp1253", "cp1255", "cp1256"),
    *("gb18030", "big5hkscs", "cp932", "cp949"),
)


def decode(data: bytes) -> str:
    return data.decode(_encoding(data), errors="replace")


def open_text(path: Path) -> TextIO:
    """Open a file that may be too large to decode at once."""
    return path.open(encoding=_encoding(_sample(path)), errors="replace")


def _encoding(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_CANDIDATES)
    return found["encoding"] or "utf-8"


def _sample(path: Path) -> bytes:
    """The opening and the lines that are not ASCII, since an export's first accent may be late."""
    with path.open("rb") as file:
        sample = bytearray(file.read(4096))
        sample += file.readline(SAMPLE_BYTES)
        while len(sample) < SAMPLE_BYTES and (line := file.readline(SAMPLE_BYTES)):
            if not line.isascii():
                sample += line
    return bytes(sample)
