"""Counting words and word pairs.

A term's column is its hash, so documents can be counted as they arrive, with no vocabulary to
agree on. All of it is done in arrays, of code points and then of hashes.
"""

import sys
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from .passage import Passage, Positions

_WORD_BITS, _PAIR_BITS = 20, 22

_OTHER, _LETTER, _ACCENT, _WORD_BY_ITSELF = range(4)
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

    def at(self, positions: Positions) -> Counts:
        return Counts(*(block[positions] for block in self))


def _hashed(texts: Iterable[str]) -> tuple[NDArray[np.uint32], Positions]:
    """All the texts' words, and the text that each came from."""
    folded = [unicodedata.normalize("NFKD", text).casefold() for text in texts]
    joined = " ".join(["", *folded, " " * _STEM_LETTERS])
    codes = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.uint32)
    text_ends = np.cumsum([len(text) + 1 for text in folded], dtype=np.intp)
    kinds = _kinds().take(codes)
    accents = np.flatnonzero(kinds == _ACCENT)
    if len(accents):
        codes, kinds = np.delete(codes, accents), np.delete(kinds, accents)
        text_ends -= accents.searchsorted(text_ends)

    goes_on = (kinds[1:] == _LETTER) & (kinds[:-1] == _LETTER)
    in_word = kinds != _OTHER
    starts = 1 + np.flatnonzero(in_word[1:] & ~goes_on)
    lengths = 1 + np.flatnonzero(in_word[:-1] & ~goes_on) - starts
    hashes = np.zeros(len(starts), np.uint32)
    for place in range(_STEM_LETTERS):
        hashes += codes[place:].take(starts) * (lengths > place)
        hashes *= _MIXER
        hashes ^= hashes >> 15
    words_in_each = np.diff(starts.searchsorted(text_ends), prepend=0)
    return hashes, np.repeat(np.arange(len(folded)), words_in_each)


@cache
def _kinds() -> NDArray[np.uint8]:
    """Of every code point."""
    characters = np.arange(sys.maxunicode + 1, dtype=np.uint32).view("U1")
    kinds = np.where(np.strings.isalnum(characters), _LETTER, _OTHER).astype(np.uint8)
    kinds[0x0300:0x0370] = _ACCENT
    # Chinese and Japanese are written without spaces: there a character stands for a word.
    kinds[0x3040:0x3100] = kinds[0x3400:0xA000] = _WORD_BY_ITSELF
    return kinds


def _count(hashes: NDArray[np.uint32], rows: Positions, height: int, bits: int) -> csr_array:
    cells, counts = np.unique(rows << bits | hashes >> (32 - bits), return_counts=True)
    columns = (cells & ((1 << bits) - 1)).astype(np.int32)
    starts = np.searchsorted(cells, np.arange(height + 1) << bits).astype(np.int32)
    return csr_array(
        (counts.clip(max=255).astype(np.uint8), columns, starts), shape=(height, 1 << bits)
    )
