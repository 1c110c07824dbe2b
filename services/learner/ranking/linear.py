"""Feature rows, part sparse and part dense, and linear models over them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, vstack

from .passage import Positions, Scores, Vectors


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

    def __len__(self) -> int:
        return len(self.dense)

    def __getitem__(self, positions: Positions) -> "Rows":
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
