"""Feature rows, part sparse and part dense, and linear models over them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, vstack

from .passage import Positions, Scores, Vectors


@dataclass(frozen=True)
class Rows:
    """A row per passage. A representation that has only one part gives the other no columns."""

    words: csr_array
    vectors: Vectors

    @classmethod
    def of_words(cls, words: csr_array) -> Self:
        return cls(words, np.empty((words.shape[0], 0), np.float32))

    @classmethod
    def of_vectors(cls, vectors: Vectors) -> Self:
        return cls(csr_array((len(vectors), 0), dtype=np.float32), vectors.astype(np.float32))

    def __len__(self) -> int:
        return len(self.vectors)

    def __getitem__(self, positions: Positions) -> "Rows":
        return Rows(self.words[positions], self.vectors[positions])

    def __add__(self, other: "Rows") -> "Rows":
        if not other:
            return self
        words = vstack([self.words, other.words], format="csr")
        return Rows(words, np.vstack([self.vectors, other.vectors]))


@dataclass(frozen=True)
class Linear:
    """Positive scores are on the relevant side of the boundary."""

    words: Scores
    vectors: Scores
    intercept: float = 0.0

    def evidence(self, rows: Rows) -> Scores:
        evidence: Scores = rows.words @ self.words + rows.vectors @ self.vectors
        return evidence

    def score(self, rows: Rows) -> Scores:
        return self.evidence(rows) + np.float32(self.intercept)
