"""One field of every document, as a sparse matrix of values by documents.

Counting a facet and applying a filter are then one matrix-vector product each.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

Mask = NDArray[np.bool_]
Integers = NDArray[np.integer[Any]]
Scores = NDArray[np.float32]


def _no_integers() -> Integers:
    return np.empty(0, np.int32)


@dataclass(frozen=True)
class Column:
    """Immutable, so that a search needs no lock. Document `documents[i]` has value `codes[i]`."""

    size: int = 1  # one more than the highest document number
    code_of: dict[Any, int] = field(default_factory=dict)
    documents: Integers = field(default_factory=_no_integers)
    codes: Integers = field(default_factory=_no_integers)

    def updated(
        self, size: int, numbers: list[int], counts: list[int], values: list[Hashable]
    ) -> Column:
        """A copy in which document `numbers[i]` has, instead, the next `counts[i]` of `values`."""
        if not numbers and size == self.size:
            return self
        unseen = (value for value in dict.fromkeys(values) if value not in self.code_of)
        code_of = self.code_of | dict(zip(unseen, count(len(self.code_of))))
        codes = np.fromiter(map(code_of.__getitem__, values), np.int32, len(values))
        documents = np.repeat(np.array(numbers, np.int32), counts)
        kept = ~mask_of(numbers, size)[self.documents]
        return Column(
            size,
            code_of,
            np.concatenate([self.documents[kept], documents]),
            np.concatenate([self.codes[kept], codes]),
        )

    @cached_property
    def values(self) -> list[Any]:
        return list(self.code_of)

    @cached_property
    def integers(self) -> Integers:
        """The values of a numeric field."""
        return np.array(self.values, np.int64)

    @cached_property
    def per_document(self) -> Integers:
        """The value of a numeric field that has at most one, or else 0."""
        values = np.zeros(self.size, np.int64)
        values[self.documents] = self.integers[self.codes]
        return values

    def count(self, documents: Mask) -> Integers:
        """How many of these documents have each value."""
        counts: Integers = np.atleast_1d(self._matrix @ documents.astype(np.int32))
        return counts

    def having(self, values: Iterable[Hashable]) -> Mask:
        """The documents that have any of these values."""
        codes = [self.code_of[value] for value in values if value in self.code_of]
        return self.having_codes(mask_of(codes, len(self.code_of)))

    def having_codes(self, codes: Mask) -> Mask:
        if not codes.any():
            return np.zeros(self.size, bool)
        having: Mask = np.atleast_1d(self._transposed @ codes.astype(np.int32) > 0)
        return having

    @cached_property
    def _matrix(self) -> Any:
        ones = np.ones(len(self.codes), np.int32)
        return coo_array((ones, (self.codes, self.documents)), (len(self.code_of), self.size))

    @cached_property
    def _transposed(self) -> Any:
        return self._matrix.T


def mask_of(positions: Sequence[int] | Integers, size: int) -> Mask:
    mask = np.zeros(size, bool)
    mask[positions] = True
    return mask


def greatest(keys: Integers, limit: int) -> Integers:
    """The positions of the `limit` greatest positive keys, greatest first, ties by position."""
    positions = np.flatnonzero(keys > 0)
    order = positions - (keys[positions].astype(np.int64) << 32)
    if limit < len(order):
        order = np.partition(order, limit)[:limit]
    return np.asarray(np.sort(order) & 0xFFFFFFFF)
