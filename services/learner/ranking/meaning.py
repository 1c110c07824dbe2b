"""What a passage is about, beyond its exact words.

These are learned from the collection without labels, and let one decision speak for documents
that say the same thing in other words or another language.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, eye_array

from .passage import Vectors
from .tfidf import scaled

_TOPICS = 64
_LEAST_DOCUMENTS = 3  # that a term must be in to shape a topic
NEIGHBOURS = 30
_TITLE = 0.4  # beside the mean sentence


def unit(vectors: Vectors) -> Vectors:
    lengths: Vectors = np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-6)
    return vectors / lengths


def pool(vectors: Vectors | None) -> Vectors | None:
    """All that is kept of sentence vectors: their mean, and the first, which is often the title."""
    if vectors is None or not len(vectors):
        return None
    return np.stack([vectors.mean(axis=0, dtype=np.float32), vectors[0]]).astype(np.float16)


class Gist:
    """Pooled vectors, less what the whole collection shares. Zero for what is not yet encoded."""

    def __init__(self, pooled: Sequence[Vectors | None]) -> None:
        known = [vectors for vectors in pooled if vectors is not None]
        total = sum(known, np.zeros(known[0].shape if known else (2, 0), np.float32))
        self._centre = total / max(len(known), 1)

    def of(self, pooled: Sequence[Vectors | None]) -> Vectors:
        mean, first = self.parts(pooled)
        return unit(mean + _TITLE * first)

    def parts(self, pooled: Sequence[Vectors | None]) -> Vectors:
        """The mean sentences, then the first sentences."""
        centred = np.zeros((2, len(pooled), self._centre.shape[1]), np.float32)
        for row, vectors in enumerate(pooled):
            if vectors is not None and vectors.shape == self._centre.shape:
                centred[:, row] = vectors - self._centre
        return unit(centred)


class Topics:
    """Latent semantic analysis, by a randomised SVD (Halko, Martinsson and Tropp 2011)."""

    def __init__(self, sample: csr_array) -> None:
        frequencies = np.bincount(sample.indices, minlength=sample.shape[1])
        terms = np.flatnonzero(frequencies >= _LEAST_DOCUMENTS)
        # Indexing by `terms` would take time for every column, however few the rows.
        self._common = eye_array(sample.shape[1], dtype=np.float32, format="csr")[:, terms]
        count = min(_affordable(_TOPICS, sample.shape[0]), len(terms) - 1)
        self._axes = np.empty((len(terms), 0), np.float32)
        if count > 0:
            from sklearn.utils.extmath import randomized_svd  # too slow to import at start

            axes = randomized_svd(sample[:, terms], count + 1, n_iter=2, random_state=0)[2]
            self._axes = axes[1:].T.copy()  # the first axis is what all documents share

    def of(self, words: csr_array) -> Vectors:
        return unit(words @ self._common @ self._axes)


def neighbourhoods(points: Vectors, anchors: Vectors) -> csr_array:
    """Each point's nearest anchors, weighted by nearness: what lets a line bend locally."""
    count = _affordable(NEIGHBOURS, len(anchors))
    if not count:
        return csr_array((len(points), len(anchors)), dtype=np.float32)
    nearness = points @ anchors.T
    nearness -= np.partition(nearness, -count - 1, axis=1)[:, [-count - 1]]
    return scaled(csr_array(nearness.clip(min=0, out=nearness)), 1.0)


def _affordable(wanted: int, documents: int) -> int:
    """Fewer in a small collection, and none in a tiny one, where they would be mere noise."""
    return min(wanted, documents // 4) if documents >= 60 else 0
