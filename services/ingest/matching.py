"""The job that finds a group for each new document. What is settled is never matched again."""

from array import array
from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from greyling_proto.v1 import ingest_pb2 as pb

from ..common.batches import BATCH_SIZE, batched
from ..common.processes import Processes
from ..common.service import Platform
from . import collections, documents, grouping, recognising, tables
from .jobs import GroupDuplicates
from .tables import fingerprints

# How much a worker is handed at once: characters to fingerprint, and documents to match.
SLICE_CHARACTERS = 4_000_000
SLICE_DOCUMENTS = 50_000
SLICE_SECONDS = 3600

_WITH_DOCUMENTS = fingerprints.join(
    tables.documents, tables.documents.c.id == fingerprints.c.document_id
)
_BY_ID = fingerprints.update().filter_by(document_id=sa.bindparam("id"))


class Matcher:
    def __init__(self, platform: Platform, processes: Processes) -> None:
        self._database = platform.database
        self._storing = platform.storing
        self._lulls = platform.lulls
        self._processes = processes

    def group(self, job: GroupDuplicates) -> None:
        with self._database.read() as tx:
            untaken = _untaken(tx, job.collection_id)
        for rows in _slices(untaken):
            if len(untaken) > BATCH_SIZE:
                self._storing.give_way()
            self._take_fingerprints(rows)
        while self._match_some(job.collection_id):
            pass

    def _take_fingerprints(self, rows: list[Row[Any]]) -> None:
        items = []
        for some in batched(rows):
            records = [row.id for row in some if row.kind == "record"]
            full_texts = [row.id for row in some if row.kind != "record"]
            with self._lulls.step(), self._database.read() as tx:
                items += documents.read(tx, records, with_fields=True)
                items += documents.read(tx, full_texts, with_text=True)
        serialised = pb.Documents(items=items).SerializeToString()
        if taken := self._processes.run(
            recognising.take_fingerprints, serialised, timeout=SLICE_SECONDS
        ):
            with self._lulls.step(), self._database.write() as tx:
                tx.execute(_BY_ID, taken)

    def _match_some(self, collection_id: str) -> bool:
        with self._database.read() as tx:
            new = _new(tx, collection_id)
            if not new or not collections.find(tx, collection_id):
                return False
            known = _known_alike(tx, collection_id, new)
        pairs = [(row.id, row.fingerprint) for row in new]
        matches = self._processes.run(recognising.match, known, pairs, timeout=SLICE_SECONDS)
        for ids in batched(row.id for row in new):
            with self._lulls.step(), self._database.write() as tx:
                _record(tx, collection_id, ids, matches)
        return True


def _untaken(tx: Connection, collection_id: str) -> Sequence[Row[Any]]:
    return tx.execute(
        sa.select(*tables.documents.c["id", "kind", "characters"])
        .select_from(_WITH_DOCUMENTS)
        .where(fingerprints.c.collection_id == collection_id, fingerprints.c.fingerprint.is_(None))
    ).all()


def _slices(rows: Sequence[Row[Any]]) -> Iterator[list[Row[Any]]]:
    start = characters = 0
    for end, row in enumerate(rows, 1):
        characters += row.characters + 1000  # for its other fields
        if characters > SLICE_CHARACTERS or end == len(rows):
            yield list(rows[start:end])
            start, characters = end, 0


def _taken(collection_id: str) -> sa.Select[*tuple[Any, ...]]:
    return (
        sa.select(*tables.documents.c["id", "duplicate_of"], *fingerprints.c["fingerprint", "keys"])
        .select_from(_WITH_DOCUMENTS)
        .where(
            fingerprints.c.collection_id == collection_id, fingerprints.c.fingerprint.is_not(None)
        )
    )


def _new(tx: Connection, collection_id: str) -> Sequence[Row[Any]]:
    query = _taken(collection_id).where(fingerprints.c.state == "new")
    return tx.execute(query.order_by(tables.documents.c.number).limit(SLICE_DOCUMENTS)).all()


def _known_alike(
    tx: Connection, collection_id: str, new: Sequence[Row[Any]]
) -> list[tuple[str, str]]:
    """The group and fingerprint of each earlier document that shares a key with a new one."""
    wanted = set(array("q", b"".join(keys for *_, keys in new)))
    earlier = tx.execute(_taken(collection_id).where(fingerprints.c.state != "new"))
    return [
        (duplicate_of or id_, fingerprint)
        for id_, duplicate_of, fingerprint, keys in earlier
        if not wanted.isdisjoint(array("q", keys))
    ]


def _record(tx: Connection, collection_id: str, ids: list[str], matches: dict[str, str]) -> None:
    """Someone may have placed or deleted a document meanwhile, and theirs is the last word."""
    still_new = tx.scalars(
        fingerprints.update()
        .where(fingerprints.c.document_id.in_(ids), fingerprints.c.state == "new")
        .values(state="alone")
        .returning(fingerprints.c.document_id)
    ).all()
    joining = {id_: matches[id_] for id_ in still_new if id_ in matches}
    if joining and collections.find(tx, collection_id):
        grouping.attach(tx, collection_id, joining)
