"""Keeps the learner's row for each document in step with ingest."""

from collections.abc import Iterable, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from greyling_proto.v1 import events_pb2
from greyling_proto.v1.ingest_pb2 import KIND_RECORD, Document

from ...common import jobs
from ...common.batches import batched
from ...common.database import upsert
from ...common.events import publish
from ...common.jobs import Priority
from ...common.service import Platform
from ..reviews import journal
from ..screening.history import fold
from ..tables import collections, documents
from ..tasks import CatchUp, Encode, PruneShard

# Fewer than this is a title and little else.
_ENOUGH_WORDS = 30
_ENOUGH_IDEOGRAPHS = 60


class Registry:
    def __init__(self, platform: Platform) -> None:
        self._database = platform.database
        self._peers = platform.peers

    def update(self, collection_id: str, ids: Sequence[str]) -> None:
        """Takes in the present state of these documents, if the collection is under review."""
        with self._database.read() as tx:
            if tx.execute(collections.select().filter_by(id=collection_id)).first() is None:
                return
            long_gone = _tombstones(_stored(tx, ids))
        rows = {id_: _row(Document(id=id_)) for id_ in ids} | self._read(ids)
        with self._database.write() as tx:
            # Another handler may have buried a document since we read it.
            for id_ in _tombstones(_stored(tx, ids)) - long_gone:
                del rows[id_]
            _store(tx, collection_id, rows, _stored(tx, list(rows)))

    def add_missing(self, collection_id: str, document_ids: Iterable[str]) -> None:
        """Never overwrites a row, which an event may have brought up to date meanwhile."""
        for ids in batched(document_ids):
            with self._database.read() as tx:
                missing = _unknown(tx, ids)
            if rows := self._read(missing):
                with self._database.write() as tx:
                    new = {id_: rows[id_] for id_ in _unknown(tx, list(rows))}
                    _store(tx, collection_id, new, {})

    def _read(self, ids: Sequence[str]) -> dict[str, dict[str, Any]]:
        # A document whose file is being replaced keeps its place until the new text is there.
        found = {doc.id: doc for doc in self._peers.documents(ids) if doc.revision}
        full_texts = [id_ for id_, document in found.items() if document.kind != KIND_RECORD]
        rows = {id_: _row(document) for id_, document in found.items()}
        for some in batched(full_texts, 25):  # they may be whole books
            rows |= {doc.id: _row(doc) for doc in self._peers.documents(some, with_text=True)}
        return rows


def next_change(tx: Connection, collection_id: str) -> int | None:
    """Counts a change to the collection's documents. None if the collection is gone."""
    count = collections.update().filter_by(id=collection_id)
    count = count.values(last_change=collections.c.last_change + 1)
    change: int | None = tx.scalar(count.returning(collections.c.last_change))
    return change


def _unknown(tx: Connection, ids: Sequence[str]) -> list[str]:
    known = set(tx.scalars(sa.select(documents.c.id).where(documents.c.id.in_(ids))))
    return [id_ for id_ in ids if id_ not in known]


def _stored(tx: Connection, ids: Sequence[str]) -> dict[str, Row[Any]]:
    return {row.id: row for row in tx.execute(documents.select().where(documents.c.id.in_(ids)))}


def _tombstones(stored: dict[str, Row[Any]]) -> set[str]:
    return {id_ for id_, row in stored.items() if not row.revision}


def _row(document: Document) -> dict[str, Any]:
    """The columns that follow from a document. An empty one makes a tombstone."""
    year = str(document.year) if document.year else ""
    imported = {
        "decision": document.imported_decision,
        "note": document.imported_note,
        "exclusion_reason": document.imported_exclusion_reason,
    }
    return {
        "id": document.id,
        "revision": document.revision,
        "title": document.title or document.source_name,
        "keywords": fold(" ".join([document.title, *document.authors[:20], year, document.doi])),
        "duplicate_of": document.duplicate_of,
        "nearly_textless": _nearly_textless(document),
        "imported": imported if document.imported_decision else None,
    }


def _nearly_textless(document: Document) -> bool:
    text = document.text.content or f"{document.title} {document.abstract}"
    if document.language in ("zh", "ja", "th"):  # written without spaces
        return len(text) < _ENOUGH_IDEOGRAPHS
    return len(text.split(maxsplit=_ENOUGH_WORDS)) < _ENOUGH_WORDS


def _store(
    tx: Connection, collection_id: str, rows: dict[str, dict[str, Any]], old: dict[str, Row[Any]]
) -> None:
    change = next_change(tx, collection_id)
    if change is None:
        return
    placed = {"collection_id": collection_id, "change": change}
    upsert(
        tx,
        documents,
        [row | placed | _kept(row, old.get(id_), change) for id_, row in rows.items()],
    )

    rewritten = [was for id_, was in old.items() if was.revision != rows[id_]["revision"]]
    for shard in {key for was in rewritten for key in (was.shard, was.next_shard) if key}:
        jobs.add(tx, PruneShard(collection_id, shard), Priority.REVIEW)
    journal.erase_text(tx, [was.id for was in rewritten if not rows[was.id]["revision"]])
    journal.import_decisions(tx, collection_id, list(rows))
    if regrouped := _regrouped(rows, old):
        publish(tx, events_pb2.Decided(collection_id=collection_id, document_ids=regrouped))
    jobs.add(tx, CatchUp(collection_id), Priority.REVIEW)
    jobs.add(tx, Encode(collection_id), Priority.REVIEW)


def _kept(row: dict[str, Any], was: Row[Any] | None, change: int) -> dict[str, Any]:
    """What lasts for as long as the text does."""
    if was is None or was.revision != row["revision"]:
        return {"arrival": change, "shard": "", "next_shard": ""}
    arrival = change if was.duplicate_of and not row["duplicate_of"] else was.arrival
    return {"arrival": arrival, "shard": was.shard, "next_shard": was.next_shard}


def _regrouped(rows: dict[str, dict[str, Any]], old: dict[str, Row[Any]]) -> list[str]:
    """The documents whose outcomes may have changed, because duplicates share one."""
    affected = set()
    for id_, row in rows.items():
        before = old[id_].duplicate_of if id_ in old else ""
        if before != row["duplicate_of"]:
            affected |= {id_, before, row["duplicate_of"]}
    return sorted(affected - {""})
