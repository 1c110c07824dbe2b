"""Which answers would settle the most doubt elsewhere, for the least reading.

This is facility location. Each doubtful word is covered as far as it resembles some word that
has been asked about. A word that recurs is therefore worth asking about, but only once.
"""

from collections.abc import Sequence
from hashlib import shake_128

import numpy as np

from .head import directions
from .model import Tagging, batches, stacked_vectors
from .sentences import OUTSIDE, Floats, Sentence, WordVectors

_SAMPLE = 2000  # doubtful words that stand for all of them
_POWER = 1.5  # applied to cosines, so that near likenesses count for more than loose ones
_OVERHEAD = 2  # what any question costs, in words read
# Beside the model's own doubt: a word in a likely mention matters, as the model may be sure and
# wrong, and so does any word a little, which is all there is to go by before the first answer.
_MENTION = 0.5
_ANY_WORD = 0.002


class Coverage:
    def __init__(
        self, pool: Sequence[Tagging], candidates: Sequence[Sentence], asked: Sequence[Sentence]
    ) -> None:
        sentences = [tagging.sentence for tagging in pool]
        self._by_spelling = any(sentence.vectors is None for sentence in sentences)
        vectors = self._vectors(sentences)
        doubts = np.concatenate([_doubts(tagging) for tagging in pool], dtype=np.float64)
        sample = np.random.default_rng(0).choice(len(doubts), _SAMPLE, p=doubts / doubts.sum())
        rows, counts = np.unique(sample, return_counts=True)
        self._weights = counts.astype(np.float32)
        self._centre = vectors.mean(axis=0).astype(np.float32)
        self._doubtful = directions(vectors[rows], self._centre)
        self._costs = np.array([len(sentence) + _OVERHEAD for sentence in candidates])
        self._reaches = self._reach(candidates)
        usable = [s for s in asked if len(s) and (self._by_spelling or s.vectors is not None)]
        self._covered = self._reach(usable).max(axis=0, initial=0)

    def gains(self) -> Floats:
        """For each candidate, the doubt that it would newly cover, per word read."""
        gains: Floats = np.maximum(self._reaches - self._covered, 0) @ self._weights / self._costs
        return gains

    def cover(self, candidate: int) -> None:
        self._covered = np.maximum(self._covered, self._reaches[candidate])

    def _reach(self, sentences: Sequence[Sentence]) -> Floats:
        """How like each doubtful word the likest word of each sentence is."""
        rows = []
        for batch in batches(sentences):
            cosines = directions(self._vectors(batch), self._centre) @ self._doubtful.T
            ends = np.cumsum([len(sentence) for sentence in batch])
            rows += [words.max(axis=0, initial=0) for words in np.split(cosines, ends[:-1])]
        reach = np.array(rows, np.float32).reshape(len(sentences), len(self._doubtful))
        return np.power(reach, _POWER, out=reach)

    def _vectors(self, sentences: Sequence[Sentence]) -> WordVectors:
        if not self._by_spelling:
            return stacked_vectors(sentences)
        # Hashes serve as vectors that are alike for the same word and unrelated otherwise.
        hashes = (shake_128(w.lower().encode()).digest(256) for s in sentences for w in s.words)
        return np.frombuffer(b"".join(hashes), np.int8).reshape(-1, 256)


def _doubts(tagging: Tagging) -> Floats:
    sentence, marginals = tagging.sentence, tagging.marginals.clip(0, 1)
    listed = [label != OUTSIDE for label in sentence.labels(sentence.matches)]
    untrained = marginals.shape[1] == 1
    mention = np.array(listed, np.float32) if untrained else 1 - marginals[:, 0]
    doubts: Floats = 1 - marginals.max(axis=1) + _MENTION * mention + _ANY_WORD
    return doubts
