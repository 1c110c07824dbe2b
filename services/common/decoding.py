"""Bytes to text. The character set is chardet's call."""

from pathlib import Path

import chardet

SAMPLE_BYTES = 200_000
# The sets that scholars' programs and web pages use. Each further one would be one more wrong
# answer for a file with few accents.
_CANDIDATES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "iso8859-1", "mac-roman", "cp1250", "iso8859-2", "cp1254", "cp1257"),
    *("cp1251", "koi8-r", "cp1253", "cp1255", "cp1256"),
    *("gb18030", "big5hkscs", "cp932", "euc-jp", "cp949"),
)


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data), errors="replace")


def warning_about(encoding: str) -> str:
    """Empty for a set that is certain. A few names in English text can't tell the rest apart."""
    if encoding.lower().startswith("utf"):
        return ""
    return (
        f"The file is not in Unicode, and was read as {encoding}. "
        "If its accents look wrong, save it as UTF-8 and import it again."
    )


def encoding_of(data: bytes) -> str:
    found = chardet.detect(
        data, max_bytes=len(data) or 1, include_encodings=_CANDIDATES, prefer_superset=True
    )
    return found["encoding"] or "utf-8"


def sample_of(path: Path) -> bytes:
    """Of a large file, the opening and the lines that are not ASCII: an accent may come late."""
    with path.open("rb") as file:
        sample = bytearray(file.read(4096))
        sample += file.readline(SAMPLE_BYTES)
        while len(sample) < SAMPLE_BYTES and (line := file.readline(SAMPLE_BYTES)):
            if not line.isascii():
                sample += line
    return bytes(sample)
