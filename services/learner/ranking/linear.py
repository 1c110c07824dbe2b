"""Feature rows, part sparse and part dense, and linear models over them."""

from collections.abc import Iterable
from dataclasses import dataclass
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
    def stacked(cls, parts: Iterable[Self]) -> Self:
        sparse, dense = zip(*((part.sparse, part.dense) for part in parts), strict=True)
        return cls(vstack(sparse, format="csr"), np.vstack(dense))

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
