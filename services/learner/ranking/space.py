"""How a collection's passages become rows of features. It is learned without labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, hstack

from .linear import Rows
from .meaning import Gist, Topics, neighbourhoods
from .passage import Vectors
from .tfidf import Tfidf
from .words import Counts

# Each block's weight in the similarity of two documents, where that of their words is 1.
_MEANING, _NEIGHBOURHOOD = 0.25, 0.15
_SAMPLE = 4000  # documents from which topics are learned
_ANCHORS = 1024

Pooled = Sequence[Vectors | None]


@dataclass(frozen=True)
class Space:
    """It holds only arrays, and dataclasses that do, so that it can be stored."""

    tfidf: Tfidf
    gist: Gist
    topics: Topics
    anchors: Vectors

    @classmethod
    def learned_from(cls, counts: Counts, pooled: Pooled) -> Self:
        tfidf, gist = Tfidf.of(counts), Gist.learned_from(pooled)
        sample = np.random.default_rng(0).permutation(len(pooled))[:_SAMPLE]
        words = tfidf.weigh(counts.at(sample))
        topics = Topics.learned_from(words)
        anchors = words[:_ANCHORS], [pooled[position] for position in sample[:_ANCHORS]]
        return cls(tfidf, gist, topics, _meaning(gist, topics, *anchors))

    def rows(self, counts: Counts, pooled: Pooled) -> Rows:
        words = self.tfidf.weigh(counts)
        meaning = _meaning(self.gist, self.topics, words, pooled)
        near = neighbourhoods(meaning, self.anchors) * np.float32(_NEIGHBOURHOOD**0.5)
        return Rows(hstack([words, near], format="csr"), meaning * _MEANING**0.5)


def _meaning(gist: Gist, topics: Topics, words: csr_array, pooled: Pooled) -> Vectors:
    """Gist and topics, in equal parts."""
    meaning: Vectors = np.hstack([gist.of(pooled), topics.of(words)]) * 0.5**0.5
    return meaning
