"""The job that reads a source."""

import logging
import shutil
import tempfile
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any

from sqlalchemy import Connection, Row

from greyling_proto.v1 import ingest_pb2 as pb

from ..common.errors import GreylingError, Unavailable
from ..common.ids import new_id
from ..common.processes import Processes, WorkerDied
from ..common.rpc import CHUNK_BYTES
from ..common.service import Platform
from . import collections, sources, storing, uploads
from .jobs import ReadSource
from .parsing import Spool, parse

log = logging.getLogger(__name__)

MAX_SECONDS = 6 * 3600
_POLL_SECONDS = 0.02


class Superseded(Exception):
    """The source was deleted or replaced while it was being read."""


class Importer:
    def __init__(self, platform: Platform, processes: Processes, seconds_per_mib: float) -> None:
        self._database = platform.database
        self._blobs = platform.blobs
        self._processes = processes
        self._seconds_per_mib = seconds_per_mib
        self._spools = platform.folder / "spool"
        self.closing = False

    def read(self, job: ReadSource) -> None:
        with self._database.read() as tx:
            source = sources.find(tx, job.source_id)
        if source is None or source.status != "processing":
            return
        try:
            error = self._import(source)
            if isinstance(error, WorkerDied):  # perhaps killed from outside, so it gets another go
                error = self._import(source)
            with self._writing(source) as (tx, present):
                storing.finish(tx, present, _explain(error, source))
        except Superseded:
            return

    def _import(self, source: Row[Any]) -> BaseException | None:
        """Store all that can be read, and return what stopped the reading, if anything did."""
        with self._spool(source.id) as spool:
            passed = 0
            parsing, done = self._start_parsing(source, spool), False
            while not done:
                done = bool(wait([parsing], _POLL_SECONDS).done)
                if self.closing:
                    raise Unavailable("The portal is stopping.")
                for batch in spool.take():
                    passed += 1
                    self._store(source, batch, passed, spool)
        return parsing.exception()

    def _start_parsing(self, source: Row[Any], spool: Spool) -> Future[None]:
        seconds = min(round(self._seconds_per_mib * (1 + source.size / 2**20), 2), MAX_SECONDS)
        outcome: Future[None] = Future()

        def run() -> None:
            try:
                with self._blobs.local(source.blob) as path:
                    self._processes.run(parse, path, source.name, spool.folder, timeout=seconds)
                outcome.set_result(None)
            except BaseException as error:
                outcome.set_exception(error)

        # An executor's threads would be waited for at exit, with the longest scan in hand.
        Thread(target=run, daemon=True).start()
        return outcome

    def _store(self, source: Row[Any], batch: pb.Parsed, number: int, spool: Spool) -> None:
        if batch.member:
            self._store_member(source, batch.member, number, spool.member)
            return
        with self._writing(source) as (tx, present):
            if number > present.batches:  # else it was stored before a kill
                storing.store_documents(tx, present, batch.documents)
                storing.store_problems(tx, present, batch.problems)
                sources.change(tx, source.id, batches=number)

    def _store_member(self, archive: Row[Any], name: str, number: int, path: Path) -> None:
        """A file out of a ZIP becomes a source, with its own job, limits and original."""
        member_id = new_id(archive.collection_id, f"{archive.blob} {number}")
        with self._database.read() as tx:
            if sources.find(tx, member_id):
                return
        with path.open("rb") as file:
            blocks = iter(partial(file.read, CHUNK_BYTES), b"")
            original = uploads.store_original(self._blobs, member_id, blocks)
        try:
            with self._writing(archive) as (tx, present):
                inherited = {"archive_id": archive.id, "uploader_id": archive.uploader_id}
                uploads.add_source(tx, member_id, name, original, **inherited)
                sources.change(tx, archive.id, members=present.members + 1)
        except Superseded:
            self._blobs.delete(original.blob)
            raise

    @contextmanager
    def _spool(self, source_id: str) -> Iterator[Spool]:
        # It is found by the source's id, so that a retry clears what a kill left behind.
        parent = self._spools / source_id
        parent.mkdir(parents=True, exist_ok=True)
        try:
            yield Spool(Path(tempfile.mkdtemp(dir=parent)))
        finally:
            shutil.rmtree(parent, ignore_errors=True)

    @contextmanager
    def _writing(self, source: Row[Any]) -> Iterator[tuple[Connection, Row[Any]]]:
        with self._database.write() as tx:
            present = sources.find(tx, source.id)
            if (
                not present
                or present.blob != source.blob
                or not collections.find(tx, source.collection_id)
            ):
                raise Superseded
            yield tx, present


def _explain(error: BaseException | None, source: Row[Any]) -> str:
    if isinstance(error, Unavailable) or (isinstance(error, OSError) and error.errno):
        raise error  # the storage's fault and not the file's, so the job is tried again
    if error is None or isinstance(error, GreylingError):
        return str(error or "").replace("\0", "")
    log.error("Reading source %s failed", source.id, exc_info=error)
    return f"Greyling failed on this file ({type(error).__name__}). The server's log has more."
