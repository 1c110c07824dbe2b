"""Gazetteers and annotated sentences, in and out."""

from typing import Annotated, Literal

from fastapi import Form, Response, UploadFile
from pydantic import BaseModel, Field

from greyling_proto.v1 import ner_pb2 as pb

from ....common.errors import InvalidInput, TooLarge
from ....common.peers import Peers
from ....common.rpc import chunks, joined
from ... import crowding
from ...access import Owner, Viewer
from ...context import Services
from ...routing import router
from .fields import TypeName

api = router("gazetteers and annotations")

_MAX_BYTES = 100_000_000
_READING_SECONDS = 600
_Multipart = Form(media_type="multipart/form-data")
_EXPORT = {"content": {"text/plain": {}}, "description": "CoNLL or JSON Lines."}


class NewGazetteer(BaseModel):
    file: UploadFile
    type: TypeName = Field("", description="The type of every entry; without it, the file says.")


class NewAnnotations(BaseModel):
    file: UploadFile
    rename: str = Field(
        "", max_length=5000, description="Such as `ART=artefact, MISC=` (left out)."
    )


@api.post("/collections/{collection_id}/gazetteers", status_code=201)
def add_gazetteer(
    collection_id: str, form: Annotated[NewGazetteer, _Multipart], _: Owner, services: Services
) -> pb.File:
    """CSV, TSV, GeoJSON or a list of words. The documents are tagged again in the background."""
    request = pb.AddFileRequest(
        collection_id=collection_id, kind=pb.FILE_KIND_GAZETTEER, type=form.type
    )
    return _add(services, request, form.file)


@api.get("/collections/{collection_id}/gazetteers")
def list_gazetteers(collection_id: str, _: Viewer, services: Services) -> pb.Files:
    return services.ner.ListFiles(
        pb.ListFilesRequest(collection_id=collection_id, kind=pb.FILE_KIND_GAZETTEER)
    )


@api.delete("/gazetteers/{file_id}", status_code=204)
def delete_gazetteer(file_id: str, _: Owner, services: Services) -> None:
    services.ner.DeleteFile(pb.DeleteFileRequest(file_id=file_id, kind=pb.FILE_KIND_GAZETTEER))


@api.post("/collections/{collection_id}/annotations", status_code=201)
def add_annotations(
    collection_id: str, form: Annotated[NewAnnotations, _Multipart], _: Owner, services: Services
) -> pb.File:
    """CoNLL or JSON Lines to learn from. A label that is not yet a type becomes one."""
    request = pb.AddFileRequest(
        collection_id=collection_id, kind=pb.FILE_KIND_ANNOTATIONS, rename=_pairs(form.rename)
    )
    return _add(services, request, form.file)


@api.get("/collections/{collection_id}/annotations")
def list_annotations(collection_id: str, _: Viewer, services: Services) -> pb.Files:
    return services.ner.ListFiles(
        pb.ListFilesRequest(collection_id=collection_id, kind=pb.FILE_KIND_ANNOTATIONS)
    )


@api.delete("/annotations/{file_id}", status_code=204)
def delete_annotations(file_id: str, _: Owner, services: Services) -> None:
    services.ner.DeleteFile(pb.DeleteFileRequest(file_id=file_id, kind=pb.FILE_KIND_ANNOTATIONS))


@api.get(
    "/collections/{collection_id}/annotations/export",
    response_class=Response,
    responses={200: _EXPORT},
    dependencies=[crowding.EXPORTS],
)
def export_annotations(
    collection_id: str, _: Viewer, services: Services, format: Literal["jsonl", "conll"] = "jsonl"
) -> Response:
    """Every sentence that people have answered or imported."""
    request = pb.ExportAnnotationsRequest(collection_id=collection_id, conll=format == "conll")
    content = joined(services.ner.ExportAnnotations(request), pb.Export).content
    headers = {"Content-Disposition": f"attachment; filename=annotations.{format}"}
    return Response(content, headers=headers, media_type="text/plain")


def _add(services: Peers, request: pb.AddFileRequest, file: UploadFile) -> pb.File:
    request.name = "".join(filter(str.isprintable, file.filename or ""))[-200:] or "The file"
    if (file.size or 0) > _MAX_BYTES:
        raise TooLarge(f"{request.name} is larger than {_MAX_BYTES // 1_000_000} MB. Split it.")
    request.content = file.file.read()
    return services.ner.AddFile(chunks(request), timeout=_READING_SECONDS)


def _pairs(rename: str) -> dict[str, str]:
    pairs = [pair.partition("=") for pair in rename.split(",") if pair.strip()]
    if not all(sign for _, sign, _ in pairs):
        raise InvalidInput("Write each renaming as LABEL=type, such as ART=artefact.")
    return {label.strip(): entity_type.strip() for label, _, entity_type in pairs}
