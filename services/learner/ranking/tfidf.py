"""Weighting counted terms by how rare they are in a collection."""

import numpy as np
from scipy.sparse import csr_array, hstack

from .words import Counts


class Tfidf:
    """Words, pairs and title words side by side, in rows of unit length."""

    def __init__(self, counts: Counts) -> None:
        # Weighed apart, since the many rare pairs would drown the words. A word that only one
        # document has may be the question's; such a pair is only weight to carry.
        self._blocks = [
            _Block(counts.words, share=0.4, least_documents=1),
            _Block(counts.pairs, share=0.5, least_documents=2),
            _Block(counts.title_words, share=0.1, least_documents=1),
        ]
        # For each column, the share of the documents that have it.
        self.prevalence = np.concatenate([block.prevalence for block in self._blocks])

    def weigh(self, counts: Counts) -> csr_array:
        parts = [block.weigh(part) for block, part in zip(self._blocks, counts, strict=True)]
        return hstack(parts, format="csr")


class _Block:
    def __init__(self, counts: csr_array, share: float, least_documents: int) -> None:
        documents, hashes = counts.shape
        frequencies = np.bincount(counts.indices, minlength=hashes)
        terms = np.flatnonzero(frequencies >= least_documents)
        # Column 0 stands for every term that is not kept, and weighs nothing.
        self._columns = np.zeros(hashes, np.int32)
        self._columns[terms] = 1 + np.arange(len(terms))
        idf = 1 + np.log((1 + documents) / (1 + frequencies[terms]))
        self._idf = np.append(0, idf).astype(np.float32)
        self._length = share**0.5
        self.prevalence = np.append(0, frequencies[terms] / max(documents, 1)).astype(np.float32)

    def weigh(self, counts: csr_array) -> csr_array:
        columns = self._columns[counts.indices]
        values = (1 + np.log(counts.data, dtype=np.float32)) * self._idf[columns]
        shape = (counts.shape[0], len(self._idf))
        weights = csr_array((values, columns, counts.indptr.copy()), shape=shape)
        weights.eliminate_zeros()
        return scaled(weights, self._length)


def scaled(rows: csr_array, length: float) -> csr_array:
    """The same array, with each row that is not empty brought to this length."""
    lengths = np.sqrt(squared(rows).sum(axis=1)).clip(1e-9)
    rows.data *= np.repeat(length / lengths, np.diff(rows.indptr))
    return rows


def squared(rows: csr_array) -> csr_array:
    """Unlike `power`, this neither sorts nor copies the indices."""
    return csr_array((rows.data**2, rows.indices, rows.indptr), shape=rows.shape)
