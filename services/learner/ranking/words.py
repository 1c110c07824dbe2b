"""Counting words and word pairs.

A term's column is its hash, so documents can be counted as they arrive, with no vocabulary to
agree on. Python touches each word once; pairs are formed and counted in arrays.
"""

import re
import unicodedata
import zlib
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

_BITS = 22
COLUMNS = 1 << _BITS

# Chinese and Japanese are written without spaces: there a character stands for a word.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]{2,}")
_ACCENT = re.compile(r"[\u0300-\u036f]")
_STEM_LETTERS = 7  # cutting words short is a stemmer that needs no language
_MIXER = np.uint32(0x9E3779B1)  # Knuth's multiplicative hash


def count_terms(texts: Iterable[str]) -> csr_array:
    """A row per text, and a column per hashed word or pair of neighbouring words."""
    hashed = [
        np.fromiter(chain.from_iterable(map(_hashes, text.split())), np.uint32) for text in texts
    ]
    words = np.concatenate([np.empty(0, np.uint32), *hashed])
    rows = np.repeat(np.arange(len(hashed)), [len(text) for text in hashed])
    paired = rows[1:] == rows[:-1]
    pairs = ((words[:-1] * _MIXER + words[1:]) * _MIXER)[paired]
    terms = np.concatenate([words, pairs]) >> (32 - _BITS)
    owners = np.concatenate([rows, rows[1:][paired]])
    cells, counts = np.unique(owners << _BITS | terms, return_counts=True)
    starts = np.searchsorted(cells, np.arange(len(hashed) + 1) << _BITS)
    return csr_array(
        (
            counts.clip(max=255).astype(np.uint8),
            (cells & (COLUMNS - 1)).astype(np.int32),
            starts.astype(np.int32),
        ),
        shape=(len(hashed), COLUMNS),
    )


@lru_cache(maxsize=100_000)
def _hashes(chunk: str) -> tuple[int, ...]:
    """The words between two spaces. Most chunks recur, which spares the work on them."""
    folded = _ACCENT.sub("", unicodedata.normalize("NFKD", chunk.casefold()))
    return tuple(zlib.crc32(word[:_STEM_LETTERS].encode()) for word in _WORD.findall(folded))
