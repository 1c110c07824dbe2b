"""The lower storey of the stack: kernel ridge regression from word vectors to label scores.

It is solved in closed form, so the out-of-fold scores that the CRF learns from cost little more
than one fit. Words are compared with a bounded number of landmarks (Nyström's method), which
keeps training linear in the number of words and tagging independent of it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_factor, cho_solve

from .sentences import Floats, Rows, WordVectors

_LANDMARKS = 1500
_SHARPNESS = 1.5
_RIDGE = 0.5
_JITTER = 0.05  # keeps the system solvable in single precision when landmarks repeat
_BLOCK = 4096  # words at a time, to bound memory


@dataclass(frozen=True, eq=False)
class Kernel:
    centre: Floats  # (dimensions,)
    landmarks: WordVectors

    def __call__(self, vectors: WordVectors) -> Floats:
        """The likeness of each word to each landmark, 1 at most."""
        return likeness(directions(vectors, self.centre), self._directions)

    def blocks(self, vectors: WordVectors, rows: Rows) -> Iterator[tuple[Rows, Floats]]:
        for start in range(0, len(rows), _BLOCK):
            block = rows[start : start + _BLOCK]
            yield block, self(vectors[block])

    @cached_property
    def _directions(self) -> Floats:
        return directions(self.landmarks, self.centre)


@dataclass(frozen=True, eq=False)
class Head:
    kernel: Kernel
    weights: Floats  # (landmarks, scores)

    def scores(self, vectors: WordVectors) -> Floats:
        return self.kernel(vectors) @ self.weights


def fit_head(vectors: WordVectors, targets: Floats, folds: Rows) -> tuple[Head, Floats]:
    """The head, and each word's scores from a head that did not see the word's fold.

    A word outside any entity has targets that are all zero.
    """
    landmarks = vectors[_choose_landmarks(np.count_nonzero(targets, axis=1) > 0)]
    kernel = Kernel(vectors.mean(axis=0).astype(np.float32), landmarks)
    members = [np.flatnonzero(folds == fold) for fold in np.unique(folds)]
    parts = [_moments(kernel, vectors, targets, rows) for rows in members]
    penalty = _RIDGE * (kernel(landmarks) + _JITTER * np.eye(len(landmarks), dtype=np.float32))
    gram = sum((part[0] for part in parts), penalty)
    moment = np.sum([part[1] for part in parts], axis=0)
    unseen = np.zeros_like(targets)
    for rows, (own_gram, own_moment) in zip(members, parts, strict=True):
        weights = _solve(gram - own_gram, moment - own_moment)
        for block, likenesses in kernel.blocks(vectors, rows):
            unseen[block] = likenesses @ weights
    return Head(kernel, _solve(gram, moment)), unseen


def directions(vectors: WordVectors, centre: Floats) -> Floats:
    centred: Floats = vectors - centre
    centred /= np.linalg.norm(centred, axis=1, keepdims=True) + 1e-6
    return centred


def likeness(some: Floats, others: Floats) -> Floats:
    """A Gaussian kernel between unit vectors."""
    values: Floats = some @ others.T
    values -= 1
    values *= _SHARPNESS
    return np.exp(values, out=values)


def _choose_landmarks(in_entity: NDArray[np.bool_]) -> Rows:
    """Entities are rare and matter most, so their words get up to half of the places."""
    shuffled = np.random.default_rng(0).permutation(len(in_entity))
    favoured = shuffled[in_entity[shuffled]][: _LANDMARKS // 2]
    return np.concatenate([favoured, shuffled[~np.isin(shuffled, favoured)]])[:_LANDMARKS]


def _moments(
    kernel: Kernel, vectors: WordVectors, targets: Floats, rows: Rows
) -> tuple[Floats, Floats]:
    """Both sides of the normal equations, for some of the words."""
    size = len(kernel.landmarks)
    gram = np.zeros((size, size), np.float32)
    moment = np.zeros((size, targets.shape[1]), np.float32)
    for block, likenesses in kernel.blocks(vectors, rows):
        gram += likenesses.T @ likenesses
        moment += likenesses.T @ targets[block]
    return gram, moment


def _solve(gram: NDArray[np.floating], moment: Floats) -> Floats:
    factor = cho_factor(gram.astype(np.float64), overwrite_a=True, check_finite=False)
    solution: Floats = cho_solve(factor, moment).astype(np.float32)
    return solution
