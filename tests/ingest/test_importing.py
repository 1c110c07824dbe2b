"""The reading job under faults, on a real database and real worker processes."""

import json
import shutil
from concurrent.futures import wait
from contextlib import contextmanager

import pytest

from greyling.common import jobs
from greyling.common.blobs import FolderBlobs
from greyling.common.errors import InvalidInput, Unavailable
from greyling.common.processes import Processes
from greyling.common.service import Platform
from greyling.ingest import collections, deletion, documents, originals, sources, storing, uploads
from greyling.ingest.importing import Importer
from greyling.ingest.jobs import DiscardUnrecorded, ReadSource
from greyling.ingest.parsing import BATCH_RECORDS
from greyling_proto.v1 import ingest_pb2 as pb
from tests.ingest.samples import numbered, ris, zipped


class Killed(BaseException):
    pass


@pytest.fixture(scope="module")
def processes():
    processes = Processes(1, memory_bytes=400 * 2**20)
    yield processes
    processes.close()


@pytest.fixture
def platform(database, tmp_path):
    return Platform(database, FolderBlobs(tmp_path / "blobs"), None, tmp_path)


@pytest.fixture
def upload(platform):
    with platform.database.write() as tx:
        collection = collections.create(tx, pb.CreateCollectionRequest(name="Finds")).id

    def upload(content, missing=0):
        header = pb.UploadHeader(collection_id=collection, name="file", size=len(content) + missing)
        return ReadSource(
            collection, uploads.upload(platform.database, platform.blobs, header, [content])
        )

    return upload


def outcome(platform, job):
    with platform.database.read() as tx:
        request = pb.ListDocumentsRequest(collection_id=job.collection_id, limit=1000)
        return sources.get(tx, job.source_id), documents.page(tx, request).items


def test_a_job_cut_short_doubles_nothing_and_is_not_taken_for_done(
    platform, processes, upload, monkeypatch
):
    job = upload(ris(numbered(700)).encode())
    importer = Importer(platform, processes, 300)
    store = storing.store_documents

    def store_one_batch(tx, source, batch):
        if source.documents:
            raise Killed
        store(tx, source, batch)

    with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(storing, "store_documents", store_one_batch)
        importer.read(job)
    source, part = outcome(platform, job)
    assert (source.seen, part[0].status) == (BATCH_RECORDS, pb.STATUS_PROCESSING)

    importer.read(job)
    source, whole = outcome(platform, job)
    assert (source.status, source.seen) == (pb.STATUS_READY, 700)
    assert [document.title for document in whole] == [work["title"] for work in numbered(700)]


def test_a_file_past_the_time_limit_fails_and_the_next_is_read(platform, processes, upload):
    slow, quick = upload(ris(numbered(5000)).encode()), upload(ris().encode())
    Importer(platform, processes, 0.01).read(slow)
    Importer(platform, processes, 300).read(quick)
    assert "took longer than the limit" in outcome(platform, slow)[0].error
    assert outcome(platform, quick)[0].imported == 3


def test_a_file_past_the_memory_limit_fails_with_that_cause(platform, processes, upload):
    job = upload(b"TY  - JOUR\nTI  - " + b"ab  " * 6_000_000)
    Importer(platform, processes, 300).read(job)
    assert "more memory" in outcome(platform, job)[0].error


def test_an_empty_zip_fails_with_its_cause(platform, processes, upload):
    job = upload(zipped({".DS_Store": ""}))
    Importer(platform, processes, 300).read(job)
    assert outcome(platform, job)[1][0].error == "The ZIP holds no files."


def test_an_upload_that_breaks_off_is_not_kept(platform, upload):
    with pytest.raises(InvalidInput, match="did not arrive whole"):
        upload(b"TY  - JO", missing=100)
    assert not [path for path in (platform.folder / "blobs").rglob("*") if path.is_file()]


def test_an_original_that_a_kill_left_unrecorded_is_erased(platform, upload, monkeypatch):
    kept = upload(b"The wall.")
    with monkeypatch.context() as killed:
        killed.setattr(uploads, "_record", lambda *_: None)
        killed.setattr(originals, "discard_unrecorded", lambda *_: None)
        upload(b"The ditch.")
    with platform.database.read() as tx:
        waiting = tx.execute(jobs.jobs.select().filter_by(kind="DiscardUnrecorded")).one()
    job = DiscardUnrecorded(**json.loads(waiting.payload))
    originals.discard_unrecorded(platform.database, platform.blobs, job)
    [key] = platform.blobs.keys()
    assert key.startswith(sources.blob_folder(kept.source_id))


def test_an_original_is_kept_if_its_commit_went_through_and_then_raised(
    platform, upload, monkeypatch
):
    write = platform.database.write

    @contextmanager
    def losing_the_reply():
        with write() as tx:
            yield tx
            recorded = "jobs.ingest" in tx.info["channels"] and platform.blobs.keys()
        if recorded:
            raise Unavailable("The connection was lost.")

    monkeypatch.setattr(platform.database, "write", losing_the_reply)
    with pytest.raises(Unavailable):
        upload(b"The wall.")
    assert len(platform.blobs.keys()) == 1


def test_texts_that_a_kill_left_in_the_spool_are_erased_at_the_start(platform, processes):
    (left := platform.folder / "spool" / "batches").mkdir(parents=True)
    Importer(platform, processes, 300)
    assert not left.exists()


def test_a_file_whose_spool_is_cleared_is_not_taken_for_read(
    platform, processes, upload, monkeypatch
):
    job, importer = upload(ris().encode()), Importer(platform, processes, 300)
    start = importer._start_parsing

    def parse_and_clear(source, spool):
        wait([parsing := start(source, spool)])
        shutil.rmtree(spool.folder)
        return parsing

    monkeypatch.setattr(importer, "_start_parsing", parse_and_clear)
    with pytest.raises(Unavailable, match="spool"):
        importer.read(job)


def test_a_file_can_be_deleted_after_the_zip_that_it_came_in(
    platform, processes, upload, monkeypatch
):
    job = upload(zipped({"a.txt": "The wall."}))
    with monkeypatch.context() as unfinished:
        unfinished.setattr(storing, "finish", lambda *_: None)
        Importer(platform, processes, 300).read(job)
    for document in outcome(platform, job)[1]:
        with platform.database.write() as tx:
            deletion.delete_document(tx, document.id)
    with platform.database.read() as tx:
        assert not documents.page(
            tx, pb.ListDocumentsRequest(collection_id=job.collection_id)
        ).items
