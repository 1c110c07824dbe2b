"""Weighting counted terms by how rare they are in a collection."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from .passage import Scores
from .words import Counts

# Of words, pairs and title words. Weighed together, the many rare pairs would drown the rest.
_SHARES = 0.4, 0.5, 0.1


@dataclass(frozen=True)
class _Block:
    columns: NDArray[np.int32]  # by hash. Column 0 stands for every term that is not kept.
    idf: Scores
    prevalence: Scores

    @classmethod
    def of(cls, counts: csr_array, least_documents: int) -> Self:
        documents, hashes = counts.shape
        frequencies = np.zeros(hashes, np.int32)
        np.add.at(frequencies, counts.indices, np.int32(1))  # `bincount` would copy the indices
        terms = np.flatnonzero(frequencies >= least_documents)
        columns = np.zeros(hashes, np.int32)
        columns[terms] = 1 + np.arange(len(terms))
        idf = 1 + np.log((1 + documents) / (1 + frequencies[terms]))
        prevalence = frequencies[terms] / max(documents, 1)
        return cls(columns, *(np.append(0, each).astype(np.float32) for each in (idf, prevalence)))

    def weigh(self, counts: csr_array, share: float) -> csr_array:
        columns = self.columns[counts.indices]
        values = (1 + np.log(counts.data, dtype=np.float32)) * self.idf[columns]
        shape = (counts.shape[0], len(self.idf))
        weights = csr_array((values, columns, counts.indptr.copy()), shape=shape)
        weights.eliminate_zeros()
        return scaled(weights, share**0.5)


@dataclass(frozen=True)
class Tfidf:
    """Words, pairs and title words side by side, in rows of unit length."""

    words: _Block
    pairs: _Block
    title_words: _Block

    @classmethod
    def of(cls, counts: Counts) -> Self:
        # A word that only one document has may be the question's; such a pair is only weight.
        return cls(*map(_Block.of, counts, (1, 2, 1), strict=True))

    @cached_property
    def prevalence(self) -> Scores:
        """For each column, the share of the documents that have it."""
        return np.concatenate([block.prevalence for block in self._blocks])

    def weigh(self, counts: Counts) -> csr_array:
        parts = map(_Block.weigh, self._blocks, counts, _SHARES, strict=True)
        return hstack(list(parts), format="csr")

    @property
    def _blocks(self) -> tuple[_Block, ...]:
        return self.words, self.pairs, self.title_words


def scaled(rows: csr_array, length: float) -> csr_array:
    """The same array, with each row that is not empty brought to this length."""
    lengths = np.sqrt(squared(rows).sum(axis=1)).clip(1e-9)
    rows.data *= np.repeat(length / lengths, np.diff(rows.indptr))
    return rows


def squared(rows: csr_array) -> csr_array:
    """Unlike `power`, this neither sorts nor copies the indices."""
    return csr_array((rows.data**2, rows.indices, rows.indptr), shape=rows.shape)
