"""Storing a file's bytes, so that none stay behind that no source names."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..common import jobs
from ..common.blobs import Blobs
from ..common.database import Database
from . import sources
from .jobs import DiscardUnrecorded

ABANDONED_AFTER_SECONDS = 2 * 3600  # twice what an upload may take


class Original(NamedTuple):
    blob: str
    sha256: str
    size: int


@contextmanager
def stored(
    database: Database, blobs: Blobs, source_id: str, data: Iterable[bytes]
) -> Iterator[Original]:
    """The bytes are kept only if the block records them as the source's."""
    job = DiscardUnrecorded(
        "", source_id, f"{sources.blob_folder(source_id)}/{secrets.token_hex(8)}"
    )
    with database.write() as tx:  # for the case of a kill
        jobs.add(tx, job, delay=ABANDONED_AFTER_SECONDS)
    try:
        yield _write(blobs, job.blob, data)
    finally:
        discard_unrecorded(database, blobs, job)


def discard_unrecorded(database: Database, blobs: Blobs, job: DiscardUnrecorded) -> None:
    # A commit that raised may yet have gone through, so the row decides. A writer waits for it.
    with database.write() as tx:
        source = sources.find(tx, job.source_id)
        if source and source.blob == job.blob:
            jobs.cancel(tx, job)
            return
    blobs.delete(job.blob)


def _write(blobs: Blobs, blob: str, data: Iterable[bytes]) -> Original:
    digest, size = hashlib.sha256(), 0

    def measured() -> Iterator[bytes]:
        nonlocal size
        for block in data:
            digest.update(block)
            size += len(block)
            yield block

    blobs.write(blob, measured())
    return Original(blob, digest.hexdigest(), size)
