"""The feed by which another portal follows a collection."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy import Connection

from greyling_proto.v1 import events_pb2
from greyling_proto.v1 import ingest_pb2 as pb

from ..common.database import Database
from ..common.enums import number_of
from . import collections
from .tables import documents, sources

PAGE_SIZE = 1000

_TOUCH = (
    documents.update()
    .where(documents.c.id == sa.bindparam("document_id"))
    .values(changed=sa.bindparam("cursor"))
)


def reserve(tx: Connection, collection_id: str, count: int) -> range:
    """The numbers of the collection's next changes."""
    cursor = collections.require(tx, collection_id).cursor
    collections.change(tx, collection_id, cursor=cursor + count)
    return range(cursor + 1, cursor + count + 1)


def touch(tx: Connection, collection_id: str, ids: Sequence[str]) -> None:
    numbered = zip(ids, reserve(tx, collection_id, len(ids)), strict=True)
    if ids:
        tx.execute(_TOUCH, [{"document_id": id_, "cursor": number} for id_, number in numbered])


def note_tagging(database: Database, event: events_pb2.Tagged) -> None:
    """A document with new mentions is one to read again."""
    with database.write() as tx:
        if collections.find(tx, event.collection_id):
            touch(tx, event.collection_id, event.document_ids)


def page(tx: Connection, request: pb.ListChangesRequest) -> pb.Changes:
    collections.require(tx, request.collection_id)
    rows = tx.execute(
        sa.select(*documents.c["id", "status", "revision", "changed"], sources.c.external_id)
        .join_from(documents, sources, documents.c.source_id == sources.c.id)
        .where(documents.c.collection_id == request.collection_id)
        .where(documents.c.changed > request.after)
        .order_by(documents.c.changed)
        .limit(PAGE_SIZE)
    ).all()
    cursor = rows[-1].changed if rows else request.after
    items = [
        pb.Change(
            id=row.id,
            external_id=row.external_id,
            status=number_of(pb.Status, row.status),
            revision=row.revision,
        )
        for row in rows
    ]
    return pb.Changes(
        items=items, cursor=cursor, next_page=str(cursor) if len(rows) == PAGE_SIZE else None
    )
