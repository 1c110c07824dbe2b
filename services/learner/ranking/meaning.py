"""What a passage is about, beyond its exact words.

These are learned from the collection without labels, and let one decision speak for documents
that say the same thing in other words or another language.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array

from .passage import Vectors
from .tfidf import scaled

_TOPICS = 64
_LEAST_DOCUMENTS = 3  # that a term must be in to shape a topic
_NEIGHBOURS = 30
_TITLE = 0.4  # beside the mean sentence


def unit(vectors: Vectors) -> Vectors:
    lengths: Vectors = np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-6)
    return vectors / lengths


def pool(vectors: Vectors | None) -> Vectors | None:
    """All that is kept of sentence vectors: their mean, and the first, which is often the title."""
    if vectors is None or not len(vectors):
        return None
    return np.stack([vectors.mean(axis=0, dtype=np.float32), vectors[0]]).astype(np.float16)


@dataclass(frozen=True)
class Gist:
    """Pooled vectors, less what the whole collection shares. Zero for what is not yet encoded."""

    centre: Vectors

    @classmethod
    def learned_from(cls, pooled: Sequence[Vectors | None]) -> Self:
        known = [vectors for vectors in pooled if vectors is not None]
        total = sum(known, np.zeros(known[0].shape if known else (2, 0), np.float32))
        return cls(total / max(len(known), 1))

    def of(self, pooled: Sequence[Vectors | None]) -> Vectors:
        mean, first = self.parts(pooled)
        return unit(mean + _TITLE * first)

    def parts(self, pooled: Sequence[Vectors | None]) -> Vectors:
        """The mean sentences, then the first sentences."""
        centred = np.zeros((2, len(pooled), self.centre.shape[1]), np.float32)
        for row, vectors in enumerate(pooled):
            if vectors is not None and vectors.shape == self.centre.shape:
                centred[:, row] = vectors - self.centre
        return unit(centred)


@dataclass(frozen=True)
class Topics:
    """Latent semantic analysis, by a randomised SVD (Halko, Martinsson and Tropp 2011)."""

    is_common: NDArray[np.bool_]  # by term
    axes: Vectors  # a row for each common term

    @classmethod
    def learned_from(cls, sample: csr_array) -> Self:
        is_common = np.bincount(sample.indices, minlength=sample.shape[1]) >= _LEAST_DOCUMENTS
        terms = np.flatnonzero(is_common)
        count = min(_affordable(_TOPICS, sample.shape[0]), len(terms) - 1)
        if count <= 0:
            return cls(is_common, np.empty((len(terms), 0), np.float32))
        from sklearn.utils.extmath import randomized_svd  # too slow to import at start

        axes = randomized_svd(sample[:, terms], count + 1, n_iter=2, random_state=0)[2]
        return cls(is_common, axes[1:].T.copy())  # the first axis is what all documents share

    def of(self, words: csr_array) -> Vectors:
        return unit(words @ self._common @ self.axes)

    @cached_property
    def _common(self) -> csr_array:
        """Indexing would take time for every column, however few the rows."""
        every_term = eye_array(len(self.is_common), dtype=np.float32, format="csr")
        return every_term[:, np.flatnonzero(self.is_common)]


def neighbourhoods(points: Vectors, anchors: Vectors) -> csr_array:
    """Each point's nearest anchors, weighted by nearness: what lets a line bend locally."""
    count = _affordable(_NEIGHBOURS, len(anchors))
    if not count:
        return csr_array((len(points), len(anchors)), dtype=np.float32)
    nearness = points @ anchors.T
    nearness -= np.partition(nearness, -count - 1, axis=1)[:, [-count - 1]]
    return scaled(csr_array(nearness.clip(min=0, out=nearness)), 1.0)


def _affordable(wanted: int, documents: int) -> int:
    """Fewer in a small collection, and none in a tiny one, where they would be mere noise."""
    return min(wanted, documents // 4) if documents >= 60 else 0
