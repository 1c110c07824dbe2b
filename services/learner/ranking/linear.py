"""Feature rows, part sparse and part dense, and linear models over them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
from scipy.sparse import csr_array, vstack

from .passage import Positions, Scores, Vectors

_TERMS_IN_AN_ABSTRACT = 300


@dataclass(frozen=True)
class Rows:
    """A row per passage. A representation that has only one part gives the other no columns."""

    sparse: csr_array
    dense: Vectors

    @classmethod
    def of_sparse(cls, sparse: csr_array) -> Self:
        return cls(sparse, np.empty((sparse.shape[0], 0), np.float32))

    @classmethod
    def of_dense(cls, dense: Vectors) -> Self:
        return cls(csr_array((len(dense), 0), dtype=np.float32), dense.astype(np.float32))

    @classmethod
    def stacked(cls, parts: Sequence[Self]) -> Self:
        sparse = vstack([part.sparse for part in parts], format="csr")
        return cls(sparse, np.vstack([part.dense for part in parts]))

    @classmethod
    def gathered(cls, parts: Iterator[Self], height: int, most_values: int) -> Self:
        """As `stacked`, in half the memory: each part is copied and let go as it comes."""
        first = next(parts)
        values, columns = np.empty(most_values, np.float32), np.empty(most_values, np.int32)
        ends = np.zeros(1 + height, np.int32)
        dense = np.empty((height, first.dense.shape[1]), np.float32)
        row = 0
        for part in chain([first], parts):
            filled = slice(ends[row], ends[row] + part.sparse.nnz)
            values[filled], columns[filled] = part.sparse.data, part.sparse.indices
            ends[row : row + len(part) + 1] = filled.start + part.sparse.indptr
            dense[row : row + len(part)] = part.dense
            row += len(part)
        arrays = values[: ends[-1]], columns[: ends[-1]], ends
        return cls(csr_array(arrays, shape=(height, first.sparse.shape[1])), dense)

    def __len__(self) -> int:
        return len(self.dense)

    def __getitem__(self, positions: Positions) -> Rows:
        return Rows(self.sparse[positions], self.dense[positions])


@dataclass(frozen=True)
class Linear:
    """Positive scores are on the relevant side of the boundary."""

    sparse: Scores
    dense: Scores
    intercept: float = 0.0

    def score(self, rows: Rows) -> Scores:
        scores: Scores = rows.sparse @ self.sparse + rows.dense @ self.dense + self.intercept
        return scores


class Likeness(Linear):
    """Nearness to a question or to examples of one kind, with no boundary to cross.

    Rows of unit length favour short documents (Singhal, Buckley and Mitra 1996), and would bury
    a long report whose last page has the answer. So the words' part grows with their number.
    """

    def score(self, rows: Rows) -> Scores:
        lengths = np.diff(rows.sparse.indptr).astype(np.float32) / _TERMS_IN_AN_ABSTRACT
        scores: Scores = rows.sparse @ self.sparse * lengths**0.4 + rows.dense @ self.dense
        return scores
