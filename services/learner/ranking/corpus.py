"""A collection's documents, as they arrive, change and leave."""

from collections.abc import Iterable, Mapping

import numpy as np
from scipy.sparse import vstack

from .features import Counts, Features, pool
from .passage import Passage, Vectors

_BATCH = 1000  # documents counted at once: their words stay in the processor's cache


class Corpus:
    """Shared by a collection's reviews. It keeps neither text nor sentence vectors.

    Changes are staged until `publish`, which takes about a second for 100,000 abstracts. Rankers
    go on reading the old features meanwhile. One thread at a time may make changes.
    """

    def __init__(self) -> None:
        self._counts = [Counts.of([])]
        self._counted = 0
        self._rows: dict[str, int] = {}  # each document's row among all the counts
        self._pooled: dict[str, Vectors] = {}
        self.features = Features([], self._counts[0], [])

    def add(self, documents: Mapping[str, Passage]) -> None:
        """Adds documents by id, in place of any that had the same."""
        self.remove(documents)
        passages = list(documents.values())
        for start in range(0, len(passages), _BATCH):
            self._counts.append(Counts.of(passages[start : start + _BATCH]))
        self._rows.update((document, row) for row, document in enumerate(documents, self._counted))
        self._counted += len(passages)
        self.give_vectors({id_: p.vectors for id_, p in documents.items() if p.vectors is not None})

    def remove(self, documents: Iterable[str]) -> None:
        for document in documents:
            self._rows.pop(document, None)
            self._pooled.pop(document, None)

    def give_vectors(self, vectors: Mapping[str, Vectors]) -> None:
        """Takes the sentence vectors of documents already added."""
        for document, sentences in vectors.items():
            if document in self._rows and len(sentences):
                self._pooled[document] = pool(sentences)

    def drop_vectors(self) -> None:
        """Forgets every vector, as when the collection changes its encoder."""
        self._pooled.clear()

    def publish(self) -> None:
        """Shows the staged changes to the rankers."""
        ids = list(self._rows)
        kept = np.fromiter(self._rows.values(), np.intp)
        counts = Counts(
            vstack([part.text for part in self._counts], format="csr")[kept],
            vstack([part.title for part in self._counts], format="csr")[kept],
        )
        self._counts, self._counted = [counts], len(ids)
        self._rows = {document: row for row, document in enumerate(ids)}
        self.features = Features(ids, counts, [self._pooled.get(document) for document in ids])
