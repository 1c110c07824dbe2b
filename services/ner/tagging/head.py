"""The lower storey of the stack: kernel ridge regression from word vectors to label scores.

It is solved in closed form, so the out-of-fold scores that the CRF learns from cost little more
than one fit. Words are compared with a fixed number of landmarks (Nyström's method), which keeps
training linear in the number of words and tagging independent of it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_factor, cho_solve

from .sentences import Floats, WordVectors

_LANDMARKS = 1500
_SHARPNESS = 2.0
_RIDGE = 0.1
_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Head:
    centre: Floats  # (dimensions,)
    landmarks: WordVectors
    weights: Floats  # (landmarks, scores)

    def scores(self, vectors: WordVectors) -> Floats:
        return _kernel(vectors, self.landmarks, self.centre) @ self.weights


def fit_head(
    vectors: WordVectors, targets: Floats, in_entity: NDArray[np.bool_], folds: NDArray[np.intp]
) -> tuple[Head, Floats]:
    """The head, and each word's scores from a head that did not see the word's fold."""
    centre = vectors.mean(axis=0, dtype=np.float32)
    landmarks = vectors[_choose_landmarks(in_entity)]
    kernels = [_kernel(vectors[folds == fold], landmarks, centre) for fold in range(_FOLDS)]
    grams = [kernel.T @ kernel for kernel in kernels]
    moments = [kernel.T @ targets[folds == fold] for fold, kernel in enumerate(kernels)]
    penalty = _RIDGE * (_kernel(landmarks, landmarks, centre) + 0.1 * np.eye(len(landmarks)))
    gram, moment = sum(grams, penalty), sum(moments[1:], moments[0])
    unseen = np.zeros_like(targets)
    for fold, kernel in enumerate(kernels):
        unseen[folds == fold] = kernel @ _solve(gram - grams[fold], moment - moments[fold])
    return Head(centre, landmarks, _solve(gram, moment)), unseen


def _choose_landmarks(in_entity: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Entities are rare and matter most, so their words get up to half of the places."""
    shuffled = np.random.default_rng(0).permutation(len(in_entity))
    favoured = shuffled[in_entity[shuffled]][: _LANDMARKS // 2]
    return np.concatenate([favoured, shuffled[~np.isin(shuffled, favoured)]])[:_LANDMARKS]


def _kernel(vectors: WordVectors, landmarks: WordVectors, centre: Floats) -> Floats:
    kernel = directions(vectors, centre) @ directions(landmarks, centre).T
    kernel -= 1
    kernel *= _SHARPNESS
    return np.exp(kernel, out=kernel)


def directions(vectors: WordVectors, centre: Floats) -> Floats:
    centred: Floats = vectors - centre
    centred /= np.linalg.norm(centred, axis=1, keepdims=True) + 1e-6
    return centred


def _solve(gram: NDArray[np.floating], moment: Floats) -> Floats:
    solution: Floats = cho_solve(cho_factor(gram, check_finite=False), moment).astype(np.float32)
    return solution
