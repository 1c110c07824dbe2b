"""Inference in a linear-chain CRF over BIO labels, for many sentences at once.

Label 0 is O; labels 2k + 1 and 2k + 2 are the B and I of type k. Sentences lie end to end, and
each step of a recursion takes the same position of every sentence.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .sentences import Floats, Rows

# No label is ruled out altogether, or a word whose only likely label is forbidden would give 0/0.
_LEAST_SCORE = -50


class Candidate(NamedTuple):
    first: int
    last: int
    type: int
    probability: float


class Lattice:
    def __init__(self, emissions: Floats, transitions: Floats, lengths: Sequence[int]) -> None:
        sizes = np.array(lengths, dtype=np.intp)
        starts = np.cumsum(sizes) - sizes
        self._steps = [starts[sizes > step] + step for step in range(max(lengths, default=0))]
        self._is_last = np.zeros(len(emissions), dtype=bool)
        self._is_last[(starts + sizes - 1)[sizes > 0]] = True
        self._transitions = np.exp(transitions.astype(np.float64)) * _allowed(len(transitions))
        relative = emissions - emissions.max(axis=1, keepdims=True)
        self._emissions = np.exp(relative.clip(min=_LEAST_SCORE), dtype=np.float64)
        self._emissions[starts[sizes > 0], 2::2] = 0
        self._forward = self._run_forward()
        self._backward = self._run_backward()

    def marginals(self) -> Floats:
        """The probability of each label at each word."""
        return (self._forward * self._backward).astype(np.float32)

    def spans(self, least: float) -> Iterator[Candidate]:
        """Every span whose probability, with exactly those bounds and type, reaches `least`."""
        firsts, types = np.nonzero(self.marginals()[:, 1::2] >= least)
        lasts, labels = firsts, 2 * types + 1
        mass = self._forward[lasts, labels]
        while len(lasts):
            inside, following = 2 * types + 2, np.minimum(lasts + 1, len(self._forward) - 1)
            longer = mass * self._transitions[labels, inside] * self._emissions[following, inside]
            longer[self._is_last[lasts]] = 0
            goes_on = longer * self._backward[following, inside]
            ends = mass * self._backward[lasts, labels] - goes_on
            found = (column[ends >= least].tolist() for column in (firsts, lasts, types, ends))
            yield from map(Candidate, *found, strict=True)
            firsts, lasts, types, labels, mass = (
                column[goes_on >= least] for column in (firsts, following, types, inside, longer)
            )

    def best_path(self) -> Rows:
        """The likeliest labelling of each sentence, by Viterbi's algorithm."""
        best = self._emissions.copy()
        for rows in self._steps[1:]:
            best[rows] *= (best[rows - 1, :, None] * self._transitions).max(axis=1)
            best[rows] /= best[rows].max(axis=1, keepdims=True)
        path: Rows = best.argmax(axis=1)
        for rows in reversed(self._steps[1:]):
            path[rows - 1] = (best[rows - 1] * self._transitions.T[path[rows]]).argmax(axis=1)
        return path

    def _run_forward(self) -> NDArray[np.float64]:
        """Also rescales each word's emissions so that its forward values sum to one."""
        forward: NDArray[np.float64] = self._emissions.copy()
        for step, rows in enumerate(self._steps):
            if step:
                forward[rows] *= forward[rows - 1] @ self._transitions
            total = forward[rows].sum(axis=1, keepdims=True)
            forward[rows] /= total
            self._emissions[rows] /= total
        return forward

    def _run_backward(self) -> NDArray[np.float64]:
        backward: NDArray[np.float64] = np.ones_like(self._emissions)
        for rows in reversed(self._steps[1:]):
            backward[rows - 1] = (self._emissions[rows] * backward[rows]) @ self._transitions.T
        return backward


def _allowed(label_count: int) -> NDArray[np.bool_]:
    """An I may only follow the B or I of its own type."""
    allowed = np.ones((label_count, label_count), dtype=bool)
    allowed[:, 2::2] = False
    for inside in range(2, label_count, 2):
        allowed[inside - 1 : inside + 1, inside] = True
    return allowed
