"""Taking a file in: its bytes are stored first, then its row and the job that reads it."""

import time
from collections.abc import Iterable
from itertools import count
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, Row

from greyling_proto.v1 import ingest_pb2 as pb

from ..common import jobs
from ..common.blobs import Blobs
from ..common.database import Database
from ..common.errors import Conflict, Forbidden, InvalidInput
from ..common.ids import collection_of, new_id
from . import changes, collections, documents, sources, tables
from .editing import as_values
from .jobs import ReadSource
from .originals import Original, stored

# A person waits on a paper or two. A large file, or the tenth of a folder, is bulk work.
WAITING_BYTES = 20 * 2**20
WAITING_FILES = 3


def upload(database: Database, blobs: Blobs, header: pb.UploadHeader, data: Iterable[bytes]) -> str:
    """Store a file, and return the id of its source."""
    with database.read() as tx:
        collections.require(tx, header.collection_id)
        source_id = _source_id(tx, header)
    with stored(database, blobs, source_id, data) as original:
        if original.size != header.size:
            raise InvalidInput(f"{header.name} did not arrive whole. Upload it again.")
        with database.write() as tx:
            _record(tx, source_id, header, original)
    return source_id


def add_source(
    tx: Connection, source_id: str, name: str, original: Original, **values: object
) -> None:
    """Record a stored file, with the document that stands for it until it is read."""
    collection_id = collection_of(source_id)
    both = {"id": source_id, "collection_id": collection_id, "status": "processing"}
    row = both | original._asdict() | {"name": name, "uploaded_at": time.time(), "given": {}}
    tx.execute(tables.sources.insert().values(row | values))
    [changed] = changes.reserve(tx, collection_id, 1)
    tx.execute(
        tables.documents.insert().values(**both, source_id=source_id, title=name, changed=changed)
    )
    _queue(tx, source_id, original.size)


def _source_id(tx: Connection, header: pb.UploadHeader) -> str:
    if not header.external_id:
        return new_id(header.collection_id, header.request_id)
    # A deleted id is never used again, since other services keep tombstones for it.
    ids = (new_id(header.collection_id, f"external {n} {header.external_id}") for n in count())
    return next(
        id_ for id_ in ids if (row := sources.find(tx, id_)) is None or row.status != "deleted"
    )


def _record(tx: Connection, source_id: str, header: pb.UploadHeader, original: Original) -> None:
    collections.require(tx, header.collection_id)
    given = as_values(header.metadata)
    earlier = sources.find(tx, source_id)
    if earlier is None:
        who = {"uploader_id": header.uploader_id, "external_id": header.external_id}
        add_source(tx, source_id, header.name, original, given=given, **who)
    elif earlier.status == "deleted":
        raise Conflict(f"{header.name} was uploaded with this key, and has since been deleted.")
    elif (earlier.sha256, earlier.given | given) != (original.sha256, earlier.given):  # no retry
        _check_replaceable(earlier, header)
        _replace(tx, earlier, header.name, original, earlier.given | given)


def _check_replaceable(earlier: Row[Any], header: pb.UploadHeader) -> None:
    if not header.external_id:
        raise Conflict("This Idempotency-Key was used for another file. Send a new one.")
    if earlier.uploader_id != header.uploader_id and not header.may_replace_any:
        raise Forbidden(
            "Someone else uploaded this external_id. Only they or an owner may replace it."
        )
    # Decisions would pass to whichever record came to stand at the same position.
    if earlier.documents > 1 or earlier.members:
        raise Conflict(
            f"The external_id {header.external_id!r} names a file of many documents, which can't "
            "be replaced. Upload the new file without it; duplicates are grouped."
        )


def _replace(
    tx: Connection, earlier: Row[Any], name: str, original: Original, given: dict[str, Any]
) -> None:
    """The earlier file stays stored, and its text in use until the new one has been read."""
    counts = dict.fromkeys(("batches", "documents", "failures", "warnings", "decisions"), 0)
    state = {"status": "processing", "error": ""}
    sources.change(tx, earlier.id, name=name, given=given, **state, **counts, **original._asdict())
    tx.execute(tables.problems.delete().filter_by(source_id=earlier.id))
    documents.change(tx, earlier.id, **state)
    changes.touch(tx, earlier.collection_id, [earlier.id])
    _queue(tx, earlier.id, original.size)


def _queue(tx: Connection, source_id: str, size: int) -> None:
    collection_id = collection_of(source_id)
    ahead = sa.select(tables.documents.c.id).filter_by(
        collection_id=collection_id, status="processing"
    )
    few = len(tx.execute(ahead.limit(WAITING_FILES + 1)).all()) <= WAITING_FILES
    priority = jobs.Priority.WAITING if few and size <= WAITING_BYTES else jobs.Priority.BULK
    jobs.add(tx, ReadSource(collection_id, source_id), priority)
