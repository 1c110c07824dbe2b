"""Correcting links, and locating sites."""

from pydantic import BaseModel, Field

from greyling_proto.v1 import ner_pb2 as pb

from ...access import Contributor, Viewer
from ...context import Services
from ...paging import Position
from ...routing import router
from .fields import Id, TypeName, Words, person

api = router("links")


class NewLink(BaseModel):
    text: Words = Field(description="As the mentions have it; case and accents don't matter.")
    type: TypeName
    entity_id: Id = Field(description="From the gazetteer search, or empty to unlink.")
    entity_name: Words = Field("", description="What you searched for, if that was not `text`.")
    document_id: Id = Field("", description="Empty for the whole collection.")


class NewPoint(BaseModel):
    entity_id: Id
    lat: float = Field(ge=-90, le=90)
    lon: float = Field(ge=-180, le=180)


@api.get("/collections/{collection_id}/gazetteer")
def search_gazetteers(
    collection_id: str, name: Words, _: Viewer, services: Services
) -> pb.Entities:
    """The gazetteer entries and towns of that name."""
    return services.ner.FindEntities(pb.FindEntitiesRequest(collection_id=collection_id, name=name))


@api.post("/collections/{collection_id}/links", status_code=204)
def correct_link(
    collection_id: str, body: NewLink, access: Contributor, services: Services
) -> None:
    """Says what the mentions of a name refer to."""
    services.ner.SetLink(
        pb.SetLinkRequest(collection_id=collection_id, person=person(access), **dict(body))
    )


@api.post("/collections/{collection_id}/points", status_code=204)
def set_point(collection_id: str, body: NewPoint, access: Contributor, services: Services) -> None:
    """Puts an entity on this collection's map, or moves it."""
    services.ner.SetPoint(
        pb.SetPointRequest(collection_id=collection_id, person=person(access), **dict(body))
    )


@api.get("/collections/{collection_id}/unlocated-sites")
def list_unlocated_sites(
    collection_id: str, _: Viewer, services: Services, page: Position = 0
) -> pb.UnlocatedSites:
    """The most often mentioned first."""
    return services.ner.ListUnlocatedSites(pb.PageRequest(collection_id=collection_id, page=page))
