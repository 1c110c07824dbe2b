"""The index's facts and entities in memory, as of one version of the file."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from greyling_proto.v1 import search_pb2 as pb

from ..filters import lies_in
from .column import Column, Integers, Mask
from .recent import Recent

FIELDS = (
    *("collection", "language", "author", "year", "length"),
    *("entity", "entity_type", "span", "era", "decision"),
)


def span_fact(start_year: int, end_year: int) -> int:
    return (start_year << 32) + (end_year & 0xFFFFFFFF)


def years_of(span_facts: Integers) -> tuple[Integers, Integers]:
    return span_facts >> 32, span_facts.astype(np.int32)


@dataclass(frozen=True)
class Entities:
    """Arrays that run parallel to the values of the `entity` column."""

    numbers: list[int] = field(default_factory=list)
    # Without their other names, which are many and seldom needed.
    by_number: Mapping[int, pb.Entity] = field(default_factory=dict)

    def __getitem__(self, code: int) -> pb.Entity:
        return self.by_number[self.numbers[code]]

    @cached_property
    def _all(self) -> list[pb.Entity]:
        return [self.by_number[number] for number in self.numbers]

    @cached_property
    def ids(self) -> Column:
        """Joins the collections' copies of an entity. Its "documents" are entity codes."""
        return self._column(entity.id for entity in self._all)

    @cached_property
    def types(self) -> Column:
        return self._column(entity.type for entity in self._all)

    @cached_property
    def _places(self) -> NDArray[np.float64]:
        nowhere = (np.nan, np.nan)
        places = [(e.lon, e.lat) if e.HasField("lat") else nowhere for e in self._all]
        return np.array(places, np.float64).reshape(-1, 2).T.copy()

    def within(self, box: pb.Box) -> Mask:
        return np.asarray(lies_in(box, *self._places))

    def _column(self, values: Iterable[str]) -> Column:
        size = len(self.numbers)
        return Column(size).updated(size, list(range(size)), [1] * size, list(values))


class Visible(NamedTuple):
    """What some collections hold."""

    documents: Mask
    languages: list[str]
    entities: Mask  # by code
    mean_length: float


@dataclass(frozen=True)
class Snapshot:
    version: int = 0
    size: int = 1
    columns: Mapping[str, Column] = field(default_factory=lambda: dict.fromkeys(FIELDS, Column()))
    entities: Entities = field(default_factory=Entities)
    # These two outlive a decision, but not a change of texts or mentions.
    postings: Recent[Integers] = field(default_factory=lambda: Recent(256))
    scopes: Recent[Visible] = field(default_factory=lambda: Recent(16))

    def __getitem__(self, name: str) -> Column:
        return self.columns[name]

    def visible(self, collection_ids: Iterable[str]) -> Visible:
        ids = frozenset(collection_ids)
        return self.scopes.get(ids, lambda: self._visible(self["collection"].having(ids)))

    def _visible(self, documents: Mask) -> Visible:
        codes = np.flatnonzero(self["language"].count(documents))
        words = self["length"].per_document[documents].sum()
        return Visible(
            documents,
            languages=[self["language"].values[code] for code in codes],
            entities=self["entity"].count(documents) > 0,
            mean_length=max(float(words) / max(int(np.count_nonzero(documents)), 1), 1),
        )

    def caught_up(self, tx: sqlite3.Connection) -> Snapshot:
        (version,) = tx.execute("SELECT version FROM state").fetchone()
        if version == self.version:
            return self
        query = "SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = 'documents'"
        (size,) = tx.execute(query).fetchone()
        columns = {name: self._column(tx, name, size) for name in FIELDS}
        entities = self._entities(tx, columns["entity"].values)
        if any(columns[name] is not self[name] for name in ("length", "entity")):
            return Snapshot(version, size, columns, entities)
        return Snapshot(version, size, columns, entities, self.postings, self.scopes)

    def _column(self, tx: sqlite3.Connection, name: str, size: int) -> Column:
        # Three flat lists load several times faster than a list for each document.
        lists = tx.execute(
            """SELECT group_concat(number), group_concat(json_array_length(json)),
                      group_concat(nullif(substr(json, 2, length(json) - 2), ''))
               FROM facts WHERE field = ? AND version > ?""",
            (name, self.version),
        ).fetchone()
        return self[name].updated(size, *(json.loads(f"[{each or ''}]") for each in lists))

    def _entities(self, tx: sqlite3.Connection, numbers: list[int]) -> Entities:
        rows = tx.execute("SELECT number, entity FROM entities WHERE version > ?", (self.version,))
        changed = {number: _without_names(entity) for number, entity in rows}
        if not changed and len(numbers) == len(self.entities.numbers):
            return self.entities
        return Entities(numbers, {**self.entities.by_number, **changed})


def _without_names(stored: bytes) -> pb.Entity:
    entity = pb.Entity.FromString(stored)
    entity.ClearField("names")
    return pb.Entity.FromString(entity.SerializeToString())  # clearing alone frees no memory
