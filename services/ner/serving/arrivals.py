"""Following ingest: documents and collections come, change and go."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from greyling_proto.v1 import events_pb2, ingest_pb2
from greyling_proto.v1 import ner_pb2 as pb
from greyling_proto.v1.ingest_pb2 import Document

from ...common import jobs
from ...common.batches import batched
from ...common.database import upsert
from ...common.ids import collection_of
from . import history, setups, study, texts
from .resources import Resources, folder_of
from .setups import Setup
from .tables import answers, collections, documents, questions, sittings, taggings
from .tasks import Ask, Enrol, Sweep

_FEW = 100  # more are part of a large export, and must not hold up the events behind them


def documents_extracted(ner: Resources, event: events_pb2.DocumentsExtracted) -> None:
    if setups.follow_ingest(ner, event.collection_id).preset == "none":
        return
    if len(event.document_ids) <= _FEW:
        _take_on(ner, event.collection_id, event.document_ids)
    else:
        with ner.database.write() as tx:
            jobs.add(tx, Enrol(event.collection_id, tuple(event.document_ids)))


def enrol(ner: Resources, job: Enrol) -> None:
    for ids in batched(job.document_ids or ner.peers.document_ids(job.collection_id)):
        _take_on(ner, job.collection_id, ids)


def state_without_tagging(ner: Resources, setup: Setup, document_id: str) -> pb.State.ValueType:
    """Whether a document that is not ours to tag will ever be; 0 for one that is."""
    with ner.database.read() as tx:
        if setup.types and tx.execute(documents.select().filter_by(id=document_id)).first():
            return pb.STATE_UNSPECIFIED
    failed = texts.describe(ner, document_id).status == ingest_pb2.STATUS_FAILED
    return pb.STATE_READY if failed or not setup.types else pb.STATE_PENDING


def leave_out(ner: Resources, rows: Sequence[Row[Any]]) -> None:
    """Stops trying documents that have no text just now. An event will say what became of them."""
    if rows:
        with ner.database.write() as tx:
            for row in rows:
                unchanged = documents.update().filter_by(id=row.id, edition=row.edition)
                tx.execute(unchanged.values(stale=False, revision=""))


def documents_deleted(ner: Resources, event: events_pb2.DocumentsDeleted) -> None:
    ids = list(event.document_ids)
    with ner.database.write() as tx:
        if setups.counter(tx, event.collection_id) is None:
            return
        setups.count_write(tx, event.collection_id)
        ruled = history.verdicts(event.collection_id).where(answers.c.document_id.in_(ids))
        if tx.execute(ruled.where(answers.c.has_rules)).first():
            setups.retag(tx, event.collection_id)
        tx.execute(sittings.delete().where(sittings.c.scope.in_(ids)))
        tx.execute(documents.delete().where(documents.c.id.in_(ids)))
    erase_if_deleted(ner, ids)


def erase_if_deleted(ner: Resources, document_ids: Sequence[str]) -> None:
    """For whoever has stored a document's vectors, which may have been deleted meanwhile."""
    for ids in batched(document_ids):
        with ner.database.read() as tx:
            present = set(tx.scalars(sa.select(documents.c.id).where(documents.c.id.in_(ids))))
        for document_id in set(ids) - present:
            ner.blobs.delete(folder_of(collection_of(document_id), document_id))


def collection_deleted(ner: Resources, collection_id: str) -> None:
    with ner.database.write() as tx:
        tx.execute(collections.delete().filter_by(id=collection_id))
        jobs.drop_collection(tx, "ner", collection_id)
    ner.blobs.delete(folder_of(collection_id))


def _take_on(ner: Resources, collection_id: str, document_ids: Sequence[str]) -> None:
    ready = [d for d in ner.peers.documents(document_ids) if d.status == ingest_pb2.STATUS_READY]
    with ner.database.write() as tx:
        known = sa.select(*documents.c["id", "revision"]).where(documents.c.id.in_(document_ids))
        revisions = {row.id: row.revision for row in tx.execute(known)}
        new = [document for document in ready if revisions.get(document.id) != document.revision]
        if not new:
            return
        alone = (
            len(new) == 1 and new[0].kind == ingest_pb2.KIND_FULL_TEXT and _idle(tx, collection_id)
        )
        upsert(tx, documents, [_row(document) for document in new])
        _forget_text(
            tx, collection_id, [document.id for document in new if document.id in revisions]
        )
        tx.execute(
            sittings.update().filter_by(collection_id=collection_id, scope="").values(stale=True)
        )
        jobs.add(tx, Sweep(collection_id), delay=1 if alone else 0)
        if alone:
            condition = study.condition_of(tx, collection_id, new[0].uploader_id)
            jobs.add(tx, Ask(collection_id, new[0].id, condition), jobs.Priority.WAITING)


def _idle(tx: Connection, collection_id: str) -> bool:
    """Whether no other new paper waits. If one does, this is a bulk upload: it gets the queue."""
    waiting = documents.select().filter_by(collection_id=collection_id, stale=True, record=False)
    untagged = ~sa.exists().where(taggings.c.document_id == documents.c.id)
    return tx.execute(waiting.where(untagged).limit(1)).first() is None


def _row(document: Document) -> dict[str, Any]:
    return {
        "id": document.id,
        "collection_id": document.collection_id,
        "revision": document.revision,
        "record": document.kind == ingest_pb2.KIND_RECORD,
    }


def _forget_text(tx: Connection, collection_id: str, document_ids: list[str]) -> None:
    """The questions on an old revision go. Its answers stay, and find their places again."""
    setups.mark_stale(tx, documents.c.id.in_(document_ids))
    tx.execute(questions.delete().where(questions.c.document_id.in_(document_ids)))
    theirs = sittings.delete().filter_by(collection_id=collection_id)
    tx.execute(theirs.where(sittings.c.scope.in_(document_ids)))
