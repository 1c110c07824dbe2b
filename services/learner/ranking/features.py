"""What the rankers see of a collection."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from typing import Self

import numpy as np

from .linear import Rows
from .meaning import pool
from .passage import Passage, Positions
from .space import Pooled, Space
from .words import Counts

_CHUNK = 2000  # documents turned into rows at once, to bound the memory in passing

# Is entered for each part of the building, and may hold it back.
Step = Callable[[], AbstractContextManager[object]]
Gather = Callable[[Iterable[Rows]], Rows]


class Features:
    """A collection at one moment. It never changes, so any number of rankers can read it."""

    def __init__(self, ids: list[str], pooled: Pooled, space: Space, rows: Rows) -> None:
        self.ids, self.pooled, self.space, self.rows = ids, pooled, space, rows
        self.positions = {document: position for position, document in enumerate(ids)}
        self.encoded = np.array([vectors is not None for vectors in pooled], bool)
        self.prevalence = space.tfidf.prevalence

    @classmethod
    def of(
        cls,
        ids: list[str],
        counts: Counts,
        pooled: Pooled,
        step: Step = nullcontext,
        gather: Gather = Rows.stacked,
    ) -> Self:
        with step():
            space = Space.learned_from(counts, pooled)

        def rows_at(positions: Positions) -> Rows:
            with step():
                return space.rows(counts.at(positions), [pooled[at] for at in positions])

        chunks = np.array_split(np.arange(len(ids)), 1 + len(ids) // _CHUNK)
        return cls(ids, pooled, space, gather(map(rows_at, chunks)))

    def project(self, passages: Sequence[Passage]) -> Rows:
        """Rows for text that is not part of the collection."""
        return self.space.rows(Counts.of(passages), [pool(each.vectors) for each in passages])

    @cached_property
    def words_alone(self) -> Rows:
        return Rows.of_sparse(self.rows.sparse[:, : len(self.prevalence)])

    @cached_property
    def vectors_alone(self) -> Rows:
        """Each document's mean sentence."""
        return Rows.of_dense(self.space.gist.parts(self.pooled)[0])
