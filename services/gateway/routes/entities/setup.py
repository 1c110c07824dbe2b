"""A collection's entity types, and how its documents are tagged."""

from typing import Annotated

from pydantic import BaseModel, Field

from greyling_proto.v1 import ner_pb2 as pb

from ...access import Owner, Public
from ...context import Services
from ...routing import router
from .fields import TypeName, Words

api = router("tagging")


class EntityType(BaseModel):
    name: TypeName
    description: Words = ""


class SetupChange(BaseModel):
    """What is left out stays as it is."""

    types: Annotated[list[EntityType], Field(max_length=200)] | None = None
    plain: bool | None = Field(None, description="Use the CRF without word vectors.")
    tag_records: bool | None = Field(None, description="Have the model read reference records too.")


@api.get("/collections/{collection_id}/tagging")
def get_tagging(collection_id: str, _: Public, services: Services) -> pb.Setup:
    return services.ner.GetSetup(pb.CollectionRequest(collection_id=collection_id))


@api.patch("/collections/{collection_id}/tagging")
def change_tagging(collection_id: str, body: SetupChange, _: Owner, services: Services) -> pb.Setup:
    """Removing a type hides its mentions. The answers that marked them are kept."""
    request = pb.UpdateSetupRequest(
        collection_id=collection_id, plain=body.plain, tag_records=body.tag_records
    )
    if body.types is not None:
        request.types.CopyFrom(pb.EntityTypes(items=[pb.EntityType(**dict(t)) for t in body.types]))
    return services.ner.UpdateSetup(request)
