"""Spellings that differ only in case, accents or punctuation get one key."""

import re
import unicodedata
from functools import lru_cache

# Combining accents belong to their word: PDFs and macOS often store them apart.
# The digits of a superscript reference, as in `Aurignacian12`, do not.
WORD = re.compile(r"[^\W\d_]{4,}+(?=\d)|[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*")
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


@lru_cache(maxsize=100_000)
def fold(word: str) -> str:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", word))
    return plain.casefold().translate(_UNDECOMPOSED)


def name_key(name: str) -> str:
    """`Età del Bronzo` and `eta del bronzo` both give `eta del bronzo`."""
    if name.isascii() and name.isalpha():
        return name.lower()
    return " ".join(map(fold, WORD.findall(name)))
