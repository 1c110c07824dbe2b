"""Taking a file in: its bytes are stored first, then its row and the job that reads it."""

import hashlib
import secrets
import time
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple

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

# A person waits on a paper or two. A large file, or the tenth of a folder, is bulk work.
WAITING_BYTES = 20 * 2**20
WAITING_FILES = 3


class Original(NamedTuple):
    blob: str
    sha256: str
    size: int


def upload(database: Database, blobs: Blobs, header: pb.UploadHeader, data: Iterable[bytes]) -> str:
    """Store a file, and return the id of its source."""
    with database.read() as tx:
        collections.require(tx, header.collection_id)
        source_id = _source_id(tx, header)
    original = store_original(blobs, source_id, data)
    kept = False
    try:
        if original.size != header.size:
            raise InvalidInput(f"{header.name} did not arrive whole. Upload it again.")
        with database.write() as tx:
            is_new = _record(tx, source_id, header, original)
        kept = is_new
    finally:
        if not kept:
            blobs.delete(original.blob)
    return source_id


def store_original(blobs: Blobs, source_id: str, data: Iterable[bytes]) -> Original:
    digest, size = hashlib.sha256(), 0

    def measured() -> Iterator[bytes]:
        nonlocal size
        for block in data:
            digest.update(block)
            size += len(block)
            yield block

    blob = f"{sources.blob_folder(source_id)}/{secrets.token_hex(8)}"
    blobs.write(blob, measured())
    return Original(blob, digest.hexdigest(), size)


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


def _record(tx: Connection, source_id: str, header: pb.UploadHeader, original: Original) -> bool:
    """Says whether the stored bytes are needed, as they are unless the upload is a retry."""
    collections.require(tx, header.collection_id)
    given = as_values(header.metadata)
    earlier = sources.find(tx, source_id)
    if earlier is None:
        who = {"uploader_id": header.uploader_id, "external_id": header.external_id}
        add_source(tx, source_id, header.name, original, given=given, **who)
        return True
    if earlier.status == "deleted":
        raise Conflict(f"{header.name} was uploaded with this key, and has since been deleted.")
    if (earlier.sha256, earlier.given | given) == (original.sha256, earlier.given):
        return False
    _check_replaceable(earlier, header)
    _replace(tx, earlier, header.name, original, earlier.given | given)
    return True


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
