"""The reading job under faults, on a real database and real worker processes."""

import pytest

from greyling.common.blobs import FolderBlobs
from greyling.common.errors import InvalidInput
from greyling.common.processes import Processes
from greyling.common.service import Platform
from greyling.ingest import collections, documents, sources, storing, uploads
from greyling.ingest.importing import Importer
from greyling.ingest.jobs import ReadSource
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
    assert (source.seen, part[0].status) == (500, pb.STATUS_PROCESSING)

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
