"""Deleting documents, sources and collections. Each leaves an empty row as its tombstone."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from greyling_proto.v1 import events_pb2
from greyling_proto.v1.ingest_pb2 import Document

from ..common import jobs
from ..common.batches import BATCH_SIZE, batched
from ..common.blobs import Blobs
from ..common.database import Database
from ..common.errors import Conflict
from ..common.events import publish
from . import changes, collections, documents, grouping, sources, tables
from .documents import IS_LIVE, with_members
from .jobs import EraseCollection, EraseOriginals

_BY_DOCUMENT = (tables.contents, tables.edits, tables.fingerprints)
_EMPTIED: dict[str, object] = {
    **documents.columns_of(Document()),
    **dict.fromkeys(("error", "duplicate_of", "full_text_id"), ""),
    "status": "deleted",
}


def delete_document(tx: Connection, document_id: str) -> None:
    """Its file goes too, unless that still holds other documents."""
    document = documents.require(tx, document_id)
    _delete_documents(tx, document.collection_id, [document])
    others = tables.documents.select().filter_by(source_id=document.source_id).where(IS_LIVE)
    if tx.execute(others.limit(1)).first() is None:
        source = sources.require(tx, document.source_id)
        _delete_file(tx, source)
        _leave_archive(tx, source)


def delete_source(database: Database, source_id: str) -> None:
    """A batch at a time, so that deleting 200,000 records holds nobody else up."""
    in_family = tables.documents.c.source_id.in_(with_members(source_id))
    while True:  # more may arrive meanwhile, if it is still being read
        with database.read() as tx:
            ids = tx.scalars(sa.select(tables.documents.c.id).where(in_family, IS_LIVE)).all()
        if len(ids) <= BATCH_SIZE:
            break
        for batch in batched(ids):
            with database.write() as tx:
                _delete_where(tx, source_id, tables.documents.c.id.in_(batch))
    with database.write() as tx:
        _delete_where(tx, source_id, in_family)
        _delete_family(tx, sources.require(tx, source_id))


def delete_collection(tx: Connection, collection_id: str) -> None:
    collections.require(tx, collection_id)
    collections.change(tx, collection_id, deleted=True, name="")
    jobs.drop_collection(tx, EraseCollection.service, collection_id)
    jobs.add(tx, EraseCollection(collection_id), jobs.Priority.REVIEW)
    publish(tx, events_pb2.CollectionDeleted(collection_id=collection_id))


def erase_originals(blobs: Blobs, job: EraseOriginals) -> None:
    blobs.delete(sources.blob_folder(job.source_id))


def erase_collection(database: Database, blobs: Blobs, job: EraseCollection) -> None:
    blobs.delete(sources.blob_folder(job.collection_id))
    some = sa.select(tables.documents.c.id).filter_by(collection_id=job.collection_id)
    while True:
        with database.write() as tx:
            if not (ids := tx.scalars(some.limit(BATCH_SIZE)).all()):
                break
            _delete_parts(tx, ids)
            tx.execute(tables.documents.delete().where(tables.documents.c.id.in_(ids)))
    with database.write() as tx:
        files = sa.select(tables.sources.c.id).filter_by(collection_id=job.collection_id)
        tx.execute(tables.problems.delete().where(tables.problems.c.source_id.in_(files)))
        tx.execute(tables.sources.delete().filter_by(collection_id=job.collection_id))


def _delete_where(tx: Connection, source_id: str, which: sa.ColumnElement[bool]) -> None:
    source = sources.require(tx, source_id)
    if rows := tx.execute(tables.documents.select().where(which, IS_LIVE)).all():
        _delete_documents(tx, source.collection_id, rows)


def _delete_documents(tx: Connection, collection_id: str, rows: Sequence[Row[Any]]) -> None:
    ids = [row.id for row in rows]
    grouping.leave(tx, collection_id, rows)
    _delete_parts(tx, ids)
    tx.execute(tables.documents.update().where(tables.documents.c.id.in_(ids)).values(_EMPTIED))
    gone = [(row.language, row.characters) for row in rows if row.revision]
    collections.recount(tx, collection_id, gone=gone)
    changes.touch(tx, collection_id, ids)
    publish(tx, events_pb2.DocumentsDeleted(collection_id=collection_id, document_ids=ids))


def _delete_parts(tx: Connection, document_ids: Sequence[str]) -> None:
    for table in _BY_DOCUMENT:
        tx.execute(table.delete().where(table.c.document_id.in_(document_ids)))


def _delete_family(tx: Connection, source: Row[Any]) -> None:
    family = tables.sources.select().where(tables.sources.c.id.in_(with_members(source.id)))
    for member in tx.execute(family).all():
        _delete_file(tx, member)
    _leave_archive(tx, source)


def _delete_file(tx: Connection, source: Row[Any]) -> None:
    """The external id stays, so that the feed of changes can name what was deleted."""
    sources.change(tx, source.id, status="deleted", name="", error="", given={})
    tx.execute(tables.problems.delete().filter_by(source_id=source.id))
    _erase_original(tx, source)


def _leave_archive(tx: Connection, source: Row[Any]) -> None:
    """The ZIP holds a copy of the deleted file, so it goes; its other files are kept apart."""
    archive = sources.find(tx, source.archive_id)
    if archive is None:
        return
    if archive.status == "processing":
        raise Conflict(f"{archive.name} is still being unpacked. Try again in a moment.")
    _erase_original(tx, archive)


def _erase_original(tx: Connection, source: Row[Any]) -> None:
    sources.change(tx, source.id, blob="", sha256="")
    jobs.add(tx, EraseOriginals(source.collection_id, source.id), jobs.Priority.WAITING)
