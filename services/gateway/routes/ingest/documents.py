"""Documents: their metadata, text, originals and pages."""

from typing import Annotated, Literal

from fastapi import Path, Query, Response
from fastapi.responses import StreamingResponse

from greyling_proto.v1 import ingest_pb2 as pb

from ....common.enums import number_of
from ....common.errors import NotFound
from ....common.ids import require_within
from ....common.peers import Peers
from ....common.rpc import joined
from ...access import Contributor, Public, Viewer
from ...accounts.members import Role
from ...context import Services
from ...crowding import DOWNLOADS, PAGE_IMAGES
from ...routing import router
from .fields import Id, Metadata, PageToken
from .sources import BINARY, original, require_originals, require_own

api = router("documents")

_JPEG = {"content": {"image/jpeg": {}}, "description": "The page as it is printed."}
# A record's other fields may hold its exporter's notes and decisions.
_MEMBERS_ONLY = (
    "uploader_id",
    "imported_decision",
    "imported_exclusion_reason",
    "imported_note",
    "fields",
)


class Correction(Metadata):
    confirmed: Literal[True] | None = None


@api.get("/collections/{collection_id}/documents")
def list_documents(
    collection_id: str,
    _: Viewer,
    services: Services,
    page: PageToken = "",
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    newest_first: bool = False,
    status: Literal["processing", "ready", "failed"] | None = None,
    source: Annotated[Id, Query(description="Only those of this file.")] = "",
    title: Annotated[str, Query(max_length=200, description="Part of the title.")] = "",
    unconfirmed: Annotated[bool, Query(description="Full texts that nobody has checked.")] = False,
) -> pb.Documents:
    """A file that is being read, or could not be, stands in the list under its name."""
    if source:
        require_within(collection_id, source)
    request = pb.ListDocumentsRequest(
        collection_id=collection_id,
        page=page,
        limit=limit,
        newest_first=newest_first,
        status=number_of(pb.Status, status or ""),
        source_id=source,
        title_contains=title,
        unconfirmed=unconfirmed,
    )
    return joined(services.ingest.ListDocuments(request), pb.Documents)


@api.get("/documents/{document_id}")
def get_document(
    document_id: str,
    access: Public,
    services: Services,
    text: Annotated[bool, Query(description="With its text and sentences.")] = False,
) -> pb.Document:
    document = _document(services, document_id, with_text=text)
    if access.role is Role.PUBLIC:
        for name in _MEMBERS_ONLY:
            document.ClearField(name)  # type: ignore[arg-type]
    return document


@api.patch("/documents/{document_id}")
def edit_document(
    document_id: str, body: Correction, access: Contributor, services: Services
) -> pb.Document:
    """Corrects the metadata, or confirms it. No later reading of the file overwrites either."""
    require_own(access, _document(services, document_id).uploader_id)
    metadata = body.message()
    if "year" in body.model_fields_set:
        metadata.year = body.year or 0
    services.ingest.EditDocument(
        pb.EditDocumentRequest(
            document_id=document_id, metadata=metadata, confirm=bool(body.confirmed)
        )
    )
    return _document(services, document_id)


@api.delete("/documents/{document_id}", status_code=204)
def delete_document(document_id: str, access: Contributor, services: Services) -> None:
    """Erases its text and all that was derived from it, and its file if that holds no other."""
    require_own(access, _document(services, document_id).uploader_id)
    services.ingest.DeleteDocument(pb.DocumentRequest(document_id=document_id))


@api.get(
    "/documents/{document_id}/original",
    response_class=StreamingResponse,
    responses={200: BINARY},
    dependencies=[DOWNLOADS],
)
def download_original(document_id: str, access: Public, services: Services) -> StreamingResponse:
    return original(_document(services, document_id).source_id, access, services)


@api.get(
    "/documents/{document_id}/pages/{number}",
    response_class=Response,
    responses={200: _JPEG},
    dependencies=[PAGE_IMAGES],
)
def get_page_image(
    document_id: str,
    number: Annotated[int, Path(ge=1, le=1_000_000)],
    access: Public,
    services: Services,
    width: Annotated[int, Query(ge=100, le=3000)] = 1200,
) -> Response:
    require_originals(access)
    request = pb.RenderPageRequest(document_id=document_id, page=number, width=width)
    image = b"".join(chunk.data for chunk in services.ingest.RenderPage(request))
    return Response(image, media_type="image/jpeg")


def _document(services: Peers, document_id: str, *, with_text: bool = False) -> pb.Document:
    document = next(services.documents([document_id], with_text=with_text, with_fields=True), None)
    if document is None:
        raise NotFound("There is no such document.")
    return document
