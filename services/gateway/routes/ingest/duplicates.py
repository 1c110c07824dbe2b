"""Duplicate groups."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from greyling_proto.v1 import ingest_pb2 as pb

from ....common.ids import require_within
from ....common.rpc import joined
from ...access import Contributor, Viewer
from ...context import Services
from ...routing import router
from .fields import Id, PageToken

api = router("duplicates")


class Join(BaseModel):
    document_ids: Annotated[list[Id], Field(min_length=2, max_length=100)]


@api.get("/collections/{collection_id}/duplicates")
def list_duplicates(
    collection_id: str,
    _: Viewer,
    services: Services,
    page: PageToken = "",
    document: Annotated[Id, Query(description="Only this document's group.")] = "",
) -> pb.DuplicateGroups:
    """The first document of each group is the one that is screened."""
    if document:
        require_within(collection_id, document)
    request = pb.ListDuplicateGroupsRequest(
        collection_id=collection_id, page=page, document_id=document
    )
    return joined(services.ingest.ListDuplicateGroups(request), pb.DuplicateGroups)


@api.post("/collections/{collection_id}/duplicates", status_code=204)
def join_duplicates(collection_id: str, body: Join, _: Contributor, services: Services) -> None:
    """Makes one group of these documents and of the groups that they are in."""
    require_within(collection_id, *body.document_ids)
    services.ingest.JoinDuplicates(
        pb.JoinDuplicatesRequest(collection_id=collection_id, document_ids=body.document_ids)
    )


@api.post("/documents/{document_id}/split", status_code=204)
def split_duplicate(document_id: str, _: Contributor, services: Services) -> None:
    """Takes the document out of its group, and keeps it out."""
    services.ingest.SplitDuplicate(pb.DocumentRequest(document_id=document_id))
