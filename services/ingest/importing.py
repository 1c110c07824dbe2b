"""The job that reads a source."""

import logging
import shutil
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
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
from .originals import stored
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
        self._storing = platform.storing
        self._lulls = platform.lulls
        self._processes = processes
        self._seconds_per_mib = seconds_per_mib
        self._spools = platform.folder / "spool"
        shutil.rmtree(self._spools, ignore_errors=True)  # the texts that a kill left there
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
        with self._spool() as spool:
            passed = 0
            parsing, done = self._start_parsing(source, spool), False
            while not done:
                done = bool(wait([parsing], _POLL_SECONDS).done)
                if self.closing:
                    raise Unavailable("The portal is stopping.")
                for batch in spool.take():
                    passed += 1
                    self._store(source, batch, passed, spool)
        if not parsing.exception() and parsing.result() != passed:
            raise Unavailable("The spool was cleared while the file was being read.")
        return parsing.exception()

    def _start_parsing(self, source: Row[Any], spool: Spool) -> Future[int]:
        seconds = min(round(self._seconds_per_mib * (1 + source.size / 2**20), 2), MAX_SECONDS)
        outcome: Future[int] = Future()

        def run() -> None:
            try:
                with self._blobs.local(source.blob) as path:
                    arguments = path, source.name, spool.folder
                    batches = self._processes.run(parse, *arguments, timeout=seconds)
                outcome.set_result(batches)
            except BaseException as error:
                outcome.set_exception(error)

        # An executor's threads would be waited for at exit, with the longest scan in hand.
        Thread(target=run, daemon=True).start()
        return outcome

    def _store(self, source: Row[Any], batch: pb.Parsed, number: int, spool: Spool) -> None:
        if batch.member:
            self._store_member(source, batch.member, number, spool.member)
            return
        with (
            self._storing.claim(len(batch.documents)),
            self._lulls.step(),
            self._writing(source) as (tx, present),
        ):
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
            with (
                stored(self._database, self._blobs, member_id, blocks) as original,
                self._writing(archive) as (tx, present),
            ):
                inherited = {"archive_id": archive.id, "uploader_id": archive.uploader_id}
                uploads.add_source(tx, member_id, name, original, **inherited)
                sources.change(tx, archive.id, members=present.members + 1)

    @contextmanager
    def _spool(self) -> Iterator[Spool]:
        self._spools.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self._spools, ignore_cleanup_errors=True) as folder:
            yield Spool(Path(folder))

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
