"""Cutting a file into records before parsing, so that a broken one harms no other."""

import re
from collections.abc import Iterator
from typing import TextIO

BLOCK = 1 << 20


def split_before(file: TextIO, opening: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """Each stretch from one match of `opening` to the next, with the line it starts on."""
    line, pending = 1, ""
    # The block grows with what is pending, so that one endless record is not scanned endlessly.
    while block := file.read(max(BLOCK, len(pending))):
        pending += block
        start = 0
        for match in opening.finditer(pending, 1):
            chunk = pending[start : match.start()]
            if opening.match(chunk):
                yield line, chunk
            line += chunk.count("\n")
            start = match.start()
        pending = pending[start:]
    if opening.match(pending):
        yield line, pending
