"""Uploading files, their import reports, and downloading them again."""

from collections.abc import Iterator
from itertools import chain
from typing import Annotated
from urllib.parse import quote

from fastapi import Form, UploadFile
from fastapi.responses import StreamingResponse
from pydantic import Field, Json

from greyling_proto.v1 import ingest_pb2 as pb

from ....common.errors import Forbidden, InvalidInput
from ....common.peers import Peers
from ....common.rpc import CHUNK_BYTES
from ...access import Contributor, Public, Viewer
from ...accounts.members import Access, Role
from ...context import RequestId, Services
from ...crowding import DOWNLOADS
from ...routing import router
from .fields import Line, Metadata, PageToken

api = router("sources")

# Storing a large file, or deleting 200,000 records, may outlast an ordinary call's deadline.
LONG_CALL_SECONDS = 3600
BINARY = {"content": {"application/octet-stream": {}}, "description": "The file, unchanged."}


class Upload(Metadata):
    """Metadata may come as fields of the form, or as one JSON object. It needs a single file."""

    file: Annotated[list[UploadFile], Field(min_length=1)]
    external_id: Line = ""
    metadata: Json[Metadata] | None = None


@api.post("/collections/{collection_id}/documents", status_code=202)
def upload_files(
    collection_id: str,
    form: Annotated[Upload, Form(media_type="multipart/form-data")],
    access: Contributor,
    services: Services,
    request_id: RequestId,
) -> pb.Sources:
    """Answers once each file is stored, before it is read. Its id is its first document's too."""
    metadata = form.message()
    if form.metadata:
        metadata.MergeFrom(form.metadata.message())
    if len(form.file) > 1 and (form.external_id or metadata.ListFields()):
        raise InvalidInput("Metadata and external_id describe one file. Send each file on its own.")
    stored = pb.Sources()
    for number, file in enumerate(form.file):
        header = pb.UploadHeader(
            collection_id=collection_id,
            name=(file.filename or "untitled").replace("\0", "")[-500:],
            size=file.size or 0,
            uploader_id=access.user_id,
            request_id=f"{request_id} {number}",
            external_id=form.external_id,
            metadata=metadata,
            may_replace_any=access.role is Role.OWNER,
        )
        stored.items.append(services.ingest.Upload(_parts(header, file), timeout=LONG_CALL_SECONDS))
    return stored


@api.get("/collections/{collection_id}/sources")
def list_sources(
    collection_id: str, _: Viewer, services: Services, page: PageToken = ""
) -> pb.Sources:
    """The uploaded files with their import reports, newest first."""
    return services.ingest.ListSources(
        pb.ListSourcesRequest(collection_id=collection_id, page=page)
    )


@api.get("/sources/{source_id}")
def get_source(source_id: str, _: Viewer, services: Services) -> pb.Source:
    return services.ingest.GetSource(pb.SourceRequest(source_id=source_id))


@api.get("/sources/{source_id}/problems")
def list_problems(
    source_id: str, _: Viewer, services: Services, page: PageToken = ""
) -> pb.Problems:
    """What could not be read, each with its place and cause."""
    return services.ingest.ListProblems(pb.ListProblemsRequest(source_id=source_id, page=page))


@api.get(
    "/sources/{source_id}/original",
    response_class=StreamingResponse,
    responses={200: BINARY},
    dependencies=[DOWNLOADS],
)
def download_source(source_id: str, access: Public, services: Services) -> StreamingResponse:
    return original(source_id, access, services)


@api.delete("/sources/{source_id}", status_code=204)
def delete_source(source_id: str, access: Contributor, services: Services) -> None:
    """Erases the file and every document read from it."""
    request = pb.SourceRequest(source_id=source_id)
    require_own(access, services.ingest.GetSource(request).uploader_id)
    services.ingest.DeleteSource(request, timeout=LONG_CALL_SECONDS)


def require_own(access: Access, uploader_id: str) -> None:
    if access.role < Role.OWNER and uploader_id != access.user_id:
        raise Forbidden("Only its uploader or an owner of the collection can do this.")


def require_originals(access: Access) -> None:
    if not access.originals:
        raise Forbidden("This collection is published without its original files.")


def original(source_id: str, access: Access, services: Peers) -> StreamingResponse:
    """Always a download of no particular type: an uploaded page must never run as one of ours."""
    require_originals(access)
    request = pb.SourceRequest(source_id=source_id)
    source = services.ingest.GetSource(request)
    blocks = (
        chunk.data for chunk in services.ingest.ReadOriginal(request, timeout=LONG_CALL_SECONDS)
    )
    first = next(blocks, b"")  # an error must come before the headers do
    name = quote(source.name.rpartition("/")[2], safe="")
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{name}",
        "Content-Length": str(source.size),
    }
    return StreamingResponse(chain([first], blocks), 200, headers, "application/octet-stream")


def _parts(header: pb.UploadHeader, file: UploadFile) -> Iterator[pb.UploadRequest]:
    yield pb.UploadRequest(header=header)
    while block := file.file.read(CHUNK_BYTES):
        yield pb.UploadRequest(data=block)
