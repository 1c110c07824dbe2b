"""Versions of a collection's tagger, and the study that compares ways of teaching it."""

from pydantic import BaseModel, Field

from greyling_proto.v1 import ner_pb2 as pb

from ....common.errors import NotFound
from ...access import Owner, Viewer
from ...accounts import users
from ...context import Context, Services
from ...routing import router
from .fields import Condition, Id, Offset, condition_of

api = router("models")


class LiveModel(BaseModel):
    version: Offset = Field(description="0 is the starter model.")


class Assignment(BaseModel):
    condition: Condition | None = Field(description="Null takes the user out of the study.")


@api.get("/collections/{collection_id}/models")
def list_models(
    collection_id: str, _: Viewer, services: Services, condition: Condition | None = None
) -> pb.Models:
    """The learning curve: each version, with its scores on the answers kept aside."""
    return services.ner.ListModels(
        pb.ModelsRequest(collection_id=collection_id, condition=condition_of(condition))
    )


@api.post("/collections/{collection_id}/models", status_code=202)
def retrain(
    collection_id: str, _: Owner, services: Services, condition: Condition | None = None
) -> pb.Models:
    """Trains a new version in the background. It goes live if it is no worse."""
    request = pb.ModelsRequest(collection_id=collection_id, condition=condition_of(condition))
    services.ner.Retrain(request)
    return services.ner.ListModels(request)


@api.put("/collections/{collection_id}/models/live", status_code=204)
def set_live_model(
    collection_id: str,
    body: LiveModel,
    _: Owner,
    services: Services,
    condition: Condition | None = None,
) -> None:
    """Rolls back, or forward. The documents are tagged again in the background."""
    services.ner.SetLiveModel(
        pb.SetLiveModelRequest(
            collection_id=collection_id, condition=condition_of(condition), version=body.version
        )
    )


@api.get("/collections/{collection_id}/participants")
def list_participants(collection_id: str, _: Owner, services: Services) -> pb.Participants:
    return services.ner.ListParticipants(pb.CollectionRequest(collection_id=collection_id))


@api.put("/collections/{collection_id}/participants/{user}", status_code=204)
def assign_condition(
    collection_id: str, user: Id, body: Assignment, _: Owner, gateway: Context
) -> None:
    with gateway.database.read() as tx:
        if not users.names(tx, [user]):
            raise NotFound("There is no such user.")
    gateway.peers.ner.AssignCondition(
        pb.AssignConditionRequest(
            collection_id=collection_id, user_id=user, condition=condition_of(body.condition)
        )
    )
