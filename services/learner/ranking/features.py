"""What the fast model sees of a collection: TF-IDF of text and title, and pooled vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.preprocessing import normalize

from .linear import Rows
from .passage import Passage, Vectors
from .words import COLUMNS, count_terms

# Each block's share of the similarity between two documents.
_TEXT, _TITLE, _VECTORS = 0.8, 0.08, 0.06


@dataclass(frozen=True)
class Counts:
    """The terms of some passages."""

    text: csr_array
    title: csr_array

    @classmethod
    def of(cls, passages: Sequence[Passage]) -> Self:
        return cls(
            count_terms(" ".join(passage.sentences) for passage in passages),
            count_terms(passage.title for passage in passages),
        )


def pool(vectors: Vectors) -> Vectors:
    """A passage's mean sentence and its first, which is usually its title."""
    return np.stack([vectors.mean(axis=0, dtype=np.float32), vectors[0]]).astype(np.float16)


class Features:
    """A collection at one moment. It never changes, so any number of rankers can read it."""

    def __init__(self, ids: list[str], counts: Counts, pooled: Sequence[Vectors | None]) -> None:
        self.ids = ids
        self.positions = {document: position for position, document in enumerate(ids)}
        self.encoded = np.array([vectors is not None for vectors in pooled], bool)
        self._text, self._title = _Tfidf(counts.text), _Tfidf(counts.title)
        known = [vectors for vectors in pooled if vectors is not None]
        self._centre = np.mean(known, axis=0, dtype=np.float32) if known else np.empty((2, 0))
        self.rows = self._rows(counts, pooled)

    def project(self, passages: Sequence[Passage]) -> Rows:
        """Rows for text that is not part of the collection."""
        pooled = [
            None if p.vectors is None or not len(p.vectors) else pool(p.vectors) for p in passages
        ]
        return self._rows(Counts.of(passages), pooled)

    def mean_vectors(self, rows: Rows) -> Vectors:
        """Of all the blocks, the mean sentence alone, at unit length."""
        return rows.vectors[:, : self._centre.shape[1]] / _VECTORS**0.5

    def _rows(self, counts: Counts, pooled: Sequence[Vectors | None]) -> Rows:
        text = self._text.weigh(counts.text) * np.float32(_TEXT**0.5)
        title = self._title.weigh(counts.title) * np.float32(_TITLE**0.5)
        vectors = np.zeros((len(pooled), *self._centre.shape), np.float32)
        for position, known in enumerate(pooled):
            if known is not None and known.shape == self._centre.shape:
                vectors[position] = known - self._centre
        vectors *= _VECTORS**0.5 / np.linalg.norm(vectors, axis=2, keepdims=True).clip(1e-6)
        return Rows(
            hstack([text, title], format="csr"), vectors.reshape(len(pooled), self._centre.size)
        )


class _Tfidf:
    def __init__(self, counts: csr_array) -> None:
        frequencies = np.bincount(counts.indices, minlength=COLUMNS)
        self._terms = np.flatnonzero(frequencies)
        self._idf = (1 + np.log((1 + counts.shape[0]) / (1 + frequencies[self._terms]))).astype(
            np.float32
        )

    def weigh(self, counts: csr_array) -> csr_array:
        weights = counts[:, self._terms].astype(np.float32)
        weights.data = (1 + np.log(weights.data)) * self._idf[weights.indices]
        return normalize(weights) if weights.nnz else weights
