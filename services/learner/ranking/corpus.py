"""A collection's documents, as they arrive, change and leave."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext

import numpy as np
from scipy.sparse import vstack

from ...common.batches import batched
from .features import Features, Gather, Step
from .linear import Rows
from .meaning import pool
from .passage import Passage, Vectors
from .words import Counts


class Corpus:
    """Shared by a collection's reviews. It keeps neither text nor sentence vectors.

    Changes are staged until `publish`, which takes seconds in a large collection. Rankers go on
    reading the old features meanwhile. One thread at a time may make changes.
    """

    def __init__(self) -> None:
        self._counts = [Counts.of([])]
        self._counted = 0
        self._rows: dict[str, int] = {}  # each document's row among all the counts
        self._pooled: dict[str, Vectors | None] = {}
        self.features = Features.of([], self._counts[0], [])

    def add(self, documents: Mapping[str, Passage]) -> None:
        """Adds documents by id, in place of any that had the same."""
        self._counts += map(Counts.of, batched(documents.values(), 100))  # they may be books
        for row, (document, passage) in enumerate(documents.items(), self._counted):
            self._rows[document] = row
            self._pooled[document] = pool(passage.vectors)
        self._counted += len(documents)

    def keep_only(self, documents: Iterable[str]) -> None:
        for document in self._rows.keys() - documents:
            del self._rows[document], self._pooled[document]

    def give_vectors(self, vectors: Mapping[str, Vectors]) -> None:
        """Takes the sentence vectors of documents already added, all from one encoder."""
        for document in vectors.keys() & self._rows.keys():
            self._pooled[document] = pool(vectors[document])

    def publish(self, step: Step = nullcontext, gather: Gather = Rows.stacked) -> None:
        """Shows the staged changes to the rankers."""
        ids = list(self._rows)
        if len(self._counts) > 1:
            blocks = zip(*self._counts, strict=True)
            self._counts = [Counts(*(vstack(parts, format="csr") for parts in blocks))]
        if len(ids) < self._counted:  # some were removed or replaced
            self._counts = [self._counts[0].at(np.fromiter(self._rows.values(), np.intp))]
            self._counted = len(ids)
            self._rows = {document: row for row, document in enumerate(ids)}
        pooled = [self._pooled[id_] for id_ in ids]
        self.features = Features.of(ids, self._counts[0], pooled, step, gather)
