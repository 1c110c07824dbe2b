"""Collections, and the counts that they keep of their documents."""

import time
from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa
from google.protobuf.timestamp_pb2 import Timestamp
from sqlalchemy import Connection, Row

from greyling_proto.v1 import events_pb2
from greyling_proto.v1 import ingest_pb2 as pb

from ..common.database import insert_new
from ..common.enums import number_of, word_of
from ..common.errors import NotFound
from ..common.events import publish
from ..common.ids import new_id
from .paging import page_of
from .tables import collections, documents

# The share of text that is not English. Switching encodes everything again, so the gap between
# the two keeps a collection on the border from switching with every upload.
MULTILINGUAL_ABOVE = 0.05
ENGLISH_BELOW = 0.02


def create(tx: Connection, request: pb.CreateCollectionRequest) -> pb.Collection:
    row = {
        "id": (collection_id := new_id(request_id=request.request_id)),
        "name": request.name,
        "entities": word_of(pb.Entities, request.entities) or "archaeology",
        "created_at": time.time(),
    }
    if insert_new(tx, collections, [row]):
        publish(tx, events_pb2.CollectionChanged(collection_id=collection_id))
    return get(tx, collection_id)


_LIVING = collections.select().filter_by(id=sa.bindparam("id"), deleted=False)


def find(tx: Connection, collection_id: str) -> Row[Any] | None:
    return tx.execute(_LIVING, {"id": collection_id}).first()


def require(tx: Connection, collection_id: str) -> Row[Any]:
    row = find(tx, collection_id)
    if row is None:
        raise NotFound("There is no such collection.")
    return row


def get(tx: Connection, collection_id: str) -> pb.Collection:
    return _message(tx, require(tx, collection_id))


def page(tx: Connection, request: pb.ListCollectionsRequest) -> pb.Collections:
    query = collections.select().filter_by(deleted=False)
    if not request.all:
        query = query.where(collections.c.id.in_(list(request.collection_ids)))
    rows, next_page = page_of(tx, query, request.page, 200)
    return pb.Collections(items=[_message(tx, row) for row in rows], next_page=next_page)


def update(tx: Connection, request: pb.UpdateCollectionRequest) -> pb.Collection:
    row = require(tx, request.collection_id)
    name = request.name or row.name
    entities = word_of(pb.Entities, request.entities) or row.entities
    if (name, entities) != (row.name, row.entities):
        change(tx, row.id, name=name, entities=entities)
        publish(tx, events_pb2.CollectionChanged(collection_id=row.id))
    return get(tx, row.id)


def change(tx: Connection, collection_id: str, **values: object) -> None:
    tx.execute(collections.update().filter_by(id=collection_id).values(**values))


def recount(
    tx: Connection,
    collection_id: str,
    *,
    gone: Iterable[tuple[str, int]] = (),
    come: Iterable[tuple[str, int]] = (),
) -> None:
    """Account for texts that left or arrived, each given as its language and length."""
    row = require(tx, collection_id)
    count, total, foreign = row.document_count, row.characters, row.foreign_characters
    for sign, texts in ((-1, gone), (1, come)):
        for language, characters in texts:
            count += sign
            total += sign * characters
            foreign += sign * characters * (language not in ("en", ""))
    multilingual = foreign > total * (ENGLISH_BELOW if row.multilingual else MULTILINGUAL_ABOVE)
    counts = {"document_count": count, "characters": total, "foreign_characters": foreign}
    change(tx, collection_id, multilingual=multilingual, **counts)
    if multilingual != row.multilingual:
        publish(tx, events_pb2.CollectionChanged(collection_id=collection_id))


_COUNTS = sa.select(
    *(
        sa.select(sa.func.count())
        .where(documents.c.collection_id == sa.bindparam("id"), condition)
        .scalar_subquery()
        for condition in (
            documents.c.status == "processing",
            documents.c.status == "failed",
            documents.c.duplicate_of > "",
        )
    )
)


def _message(tx: Connection, row: Row[Any]) -> pb.Collection:
    processing, failed, duplicates = tx.execute(_COUNTS, {"id": row.id}).one()
    return pb.Collection(
        id=row.id,
        name=row.name,
        entities=number_of(pb.Entities, row.entities),
        multilingual=row.multilingual,
        created_at=Timestamp(seconds=int(row.created_at)),
        document_count=row.document_count,
        processing_count=processing,
        failed_count=failed,
        duplicate_count=duplicates,
        cursor=row.cursor,
    )
