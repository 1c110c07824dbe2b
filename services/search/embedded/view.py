"""The index as one caller may see it. Every count and statistic starts from `documents`."""

import sqlite3
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from greyling_proto.v1 import search_pb2 as pb

from ..filters import decision_tokens
from ..names import whole_name_token
from .column import Integers, Mask, mask_of
from .snapshot import Snapshot


class View:
    def __init__(self, tx: sqlite3.Connection, snapshot: Snapshot, scope: pb.Scope) -> None:
        self.tx = tx
        self.snapshot = snapshot
        self._scope = scope
        visible = snapshot.visible(scope.collection_ids)
        self.documents, self.languages, self.entities, self.mean_length = visible

    @cached_property
    def decisions(self) -> dict[str, Mask]:
        """For each decision, the documents on which one of the scope's deciders made it."""
        tokens = decision_tokens(self._scope)
        return {word: self.snapshot["decision"].having(tokens[word]) for word in tokens}

    def entities_with_ids(self, ids: Iterable[str]) -> Mask:
        return self.snapshot.entities.ids.having(ids) & self.entities

    def entities_meant_by(self, id_or_name: str) -> Mask:
        with_id = self.entities_with_ids([id_or_name])
        name = whole_name_token(id_or_name)
        return with_id if with_id.any() else self.entities_named(f'"{name}"')

    def entities_named(self, match: str) -> Mask:
        """The visible entities that have such a name in a visible collection."""
        code_of = self.snapshot["entity"].code_of
        numbers = self.rows("name_index", match).tolist()
        named = mask_of([code_of[each] for each in numbers if each in code_of], len(code_of))
        if not named.any():
            return named
        ids = self.snapshot.entities.ids
        return ids.having_codes(ids.count(named & self.entities) > 0) & self.entities

    def rows(self, table: str, match: str) -> Integers:
        """The rowids that an FTS5 query finds. One string is far quicker to fetch than rows."""
        query = f"SELECT group_concat(rowid) FROM {table} WHERE {table} MATCH ?"
        (rowids,) = self.tx.execute(query, (match,)).fetchone()
        return np.fromstring(rowids, np.int64, sep=",") if rowids else np.empty(0, np.int64)
