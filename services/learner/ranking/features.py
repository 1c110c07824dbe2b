"""What the rankers see of a collection."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack

from .linear import Rows
from .meaning import NEIGHBOURS, Gist, Topics, neighbourhoods, pool
from .passage import Passage, Positions, Vectors
from .tfidf import Tfidf
from .words import Counts

# Each block's weight in the similarity of two documents, where that of their words is 1.
_MEANING, _NEIGHBOURHOOD = 0.25, 0.15
_SAMPLE = 4000  # documents from which topics are learned
_ANCHORS = 1024
_CHUNK = 2000  # documents turned into rows at once, to bound the memory in passing

# Is entered for each part of the building, and may hold it back.
Step = Callable[[], AbstractContextManager[object]]


class Features:
    """A collection at one moment. It never changes, so any number of rankers can read it."""

    def __init__(
        self,
        ids: list[str],
        counts: Counts,
        pooled: Sequence[Vectors | None],
        step: Step = nullcontext,
    ) -> None:
        self.ids = ids
        self.positions = {document: position for position, document in enumerate(ids)}
        self.encoded = np.array([vectors is not None for vectors in pooled], bool)
        self._pooled = pooled
        with step():
            self._tfidf, self._gist = Tfidf(counts), Gist(pooled)
        self.prevalence = self._tfidf.prevalence

        def part(positions: Positions) -> tuple[csr_array, list[Vectors | None]]:
            words = self._tfidf.weigh(counts.at(positions))
            return words, [pooled[position] for position in positions]

        def rows_at(positions: Positions) -> Rows:
            with step():
                return self._rows(*part(positions))

        shuffled = np.random.default_rng(0).permutation(len(ids))
        with step():
            self._topics = Topics(part(shuffled[:_SAMPLE])[0])
            self._anchors = self._meaning(*part(shuffled[:_ANCHORS]))
        chunks = np.array_split(np.arange(len(ids)), 1 + len(ids) // _CHUNK)
        most_values = sum(block.nnz for block in counts) + NEIGHBOURS * len(ids)
        self.rows = Rows.gathered(map(rows_at, chunks), len(ids), most_values)

    def project(self, passages: Sequence[Passage]) -> Rows:
        """Rows for text that is not part of the collection."""
        words = self._tfidf.weigh(Counts.of(passages))
        return self._rows(words, [pool(passage.vectors) for passage in passages])

    @cached_property
    def words_alone(self) -> Rows:
        return Rows.of_sparse(self.rows.sparse[:, : len(self.prevalence)])

    @cached_property
    def vectors_alone(self) -> Rows:
        """Each document's mean sentence."""
        return Rows.of_dense(self._gist.parts(self._pooled)[0])

    def _meaning(self, words: csr_array, pooled: Sequence[Vectors | None]) -> Vectors:
        """Gist and topics, in equal parts."""
        meaning: Vectors = np.hstack([self._gist.of(pooled), self._topics.of(words)]) * 0.5**0.5
        return meaning

    def _rows(self, words: csr_array, pooled: Sequence[Vectors | None]) -> Rows:
        meaning = self._meaning(words, pooled)
        near = neighbourhoods(meaning, self._anchors) * np.float32(_NEIGHBOURHOOD**0.5)
        return Rows(hstack([words, near], format="csr"), meaning * _MEANING**0.5)
