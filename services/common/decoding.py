"""Bytes to text. The character set is chardet's call."""

from pathlib import Path
from typing import TextIO

import chardet

SAMPLE_BYTES = 200_000


def decode(data: bytes) -> str:
    return data.decode(_encoding(data), errors="replace")


def open_text(path: Path) -> TextIO:
    """Open a file that may be too large to decode at once."""
    return path.open(encoding=_encoding(_sample(path)), errors="replace")


def _encoding(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)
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
