"""Counting words and word pairs.

A term's column is its hash, so documents can be counted as they arrive, with no vocabulary to
agree on. Python touches each word once; pairs are formed and counted in arrays.
"""

import re
import struct
import unicodedata
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from .passage import Passage, Positions

_WORD_BITS, _PAIR_BITS = 20, 22

# Chinese and Japanese are written without spaces: there a character stands for a word.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")
_ACCENT = re.compile(r"[\u0300-\u036f]")
_STEM_LETTERS = 7  # cutting words short is a stemmer that needs no language
_MIXER = np.uint32(0x9E3779B1)  # Knuth's multiplicative hash


class Counts(NamedTuple):
    """Each has a row per passage, and a column per hashed term."""

    words: csr_array
    pairs: csr_array
    title_words: csr_array

    @classmethod
    def of(cls, passages: Sequence[Passage]) -> Self:
        words, rows = _hashed(" ".join(passage.sentences) for passage in passages)
        paired = rows[1:] == rows[:-1]
        pairs = ((words[:-1] * _MIXER + words[1:]) * _MIXER)[paired]
        return cls(
            _count(words, rows, len(passages), _WORD_BITS),
            _count(pairs, rows[1:][paired], len(passages), _PAIR_BITS),
            _count(*_hashed(passage.title for passage in passages), len(passages), _WORD_BITS),
        )


def _hashed(texts: Iterable[str]) -> tuple[NDArray[np.uint32], Positions]:
    """All the texts' words, and the text that each came from."""
    packed = [b"".join(map(_packed_hashes, text.split())) for text in texts]
    rows = np.repeat(np.arange(len(packed)), [len(text) // 4 for text in packed])
    return np.frombuffer(b"".join(packed), np.uint32), rows


@lru_cache(maxsize=100_000)
def _packed_hashes(chunk: str) -> bytes:
    """The words between two spaces. Most chunks recur, which spares the work on them."""
    folded = _ACCENT.sub("", unicodedata.normalize("NFKD", chunk).casefold())
    hashes = [zlib.crc32(word[:_STEM_LETTERS].encode()) for word in _WORD.findall(folded)]
    return struct.pack(f"{len(hashes)}I", *hashes)


def _count(hashes: NDArray[np.uint32], rows: Positions, height: int, bits: int) -> csr_array:
    cells, counts = np.unique(rows << bits | hashes >> (32 - bits), return_counts=True)
    columns = (cells & ((1 << bits) - 1)).astype(np.int32)
    starts = np.searchsorted(cells, np.arange(height + 1) << bits).astype(np.int32)
    return csr_array(
        (counts.clip(max=255).astype(np.uint8), columns, starts), shape=(height, 1 << bits)
    )
