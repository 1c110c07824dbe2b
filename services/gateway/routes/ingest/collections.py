"""Collections."""

from typing import Annotated, Any, Literal

from fastapi import Query
from pydantic import BaseModel, Field

from greyling_proto.v1 import ingest_pb2 as pb

from ....common.enums import number_of
from ....common.ids import new_id
from ...access import Account, Anyone, Owner, Public, Viewer
from ...accounts import members, tables
from ...accounts.members import Access, Role
from ...context import Context, RequestId, Services
from ...messages import as_dict, model_of
from ...paging import Page
from ...routing import router
from ..accounts.fields import Name
from .fields import PageToken

api = router("collections")

Entities = Literal["archaeology", "custom", "none"]
_Fields: Any = model_of(pb.Collection.DESCRIPTOR)


class Collection(_Fields):  # type: ignore[misc]
    role: Literal["public", "viewer", "contributor", "owner"]
    joined: bool = Field(description="The caller is a member, not only an admin or a visitor.")


class NewCollection(BaseModel):
    name: Name
    entities: Entities = "archaeology"


class CollectionChange(BaseModel):
    name: Name | None = None
    entities: Entities | None = None


@api.post("/collections", status_code=201)
def create_collection(
    body: NewCollection, caller: Account, gateway: Context, request_id: RequestId
) -> Collection:
    collection_id = new_id(request_id=request_id)
    # The owner comes first, so that a kill in between leaves no collection that nobody can see.
    with gateway.database.write() as tx:
        # A key sent again must not let back in someone who has since been removed.
        if not tx.execute(tables.members.select().filter_by(collection_id=collection_id)).first():
            members.grant(tx, collection_id, caller.id, Role.OWNER, expert=True)
        access = members.readable(tx, caller, [collection_id])[collection_id]
    request = pb.CreateCollectionRequest(
        name=body.name, entities=number_of(pb.Entities, body.entities), request_id=request_id
    )
    return _as_seen_with(gateway.peers.ingest.CreateCollection(request), access)


@api.get("/collections")
def list_collections(caller: Anyone, gateway: Context, page: PageToken = "") -> Page[Collection]:
    """Those that the caller belongs to, and those that are published."""
    with gateway.database.read() as tx:
        readable = members.readable(tx, caller)
    reply = gateway.peers.ingest.ListCollections(
        pb.ListCollectionsRequest(collection_ids=readable, page=page)
    )
    items = [_as_seen_with(item, readable[item.id]) for item in reply.items]
    return Page(items=items, next_page=reply.next_page or None)


@api.get("/collections/{collection_id}")
def get_collection(collection_id: str, access: Public, services: Services) -> Collection:
    return _as_seen_with(services.collection(collection_id), access)


@api.patch("/collections/{collection_id}")
def change_collection(
    collection_id: str, body: CollectionChange, access: Owner, services: Services
) -> Collection:
    request = pb.UpdateCollectionRequest(
        collection_id=collection_id,
        name=body.name,
        entities=number_of(pb.Entities, body.entities or ""),
    )
    return _as_seen_with(services.ingest.UpdateCollection(request), access)


@api.delete("/collections/{collection_id}", status_code=204)
def delete_collection(collection_id: str, _: Owner, gateway: Context) -> None:
    """Erases its files, documents, reviews and answers for good."""
    gateway.peers.ingest.DeleteCollection(pb.GetCollectionRequest(collection_id=collection_id))
    with gateway.database.write() as tx:
        members.forget_collection(tx, collection_id)


@api.get("/collections/{collection_id}/changes")
def list_changes(
    collection_id: str,
    _: Viewer,
    services: Services,
    after: Annotated[int, Query(ge=0, lt=2**32, description="The last reply's `cursor`.")] = 0,
    page: Annotated[int, Query(ge=0, lt=2**32, include_in_schema=False)] = 0,
) -> pb.Changes:
    """The documents whose text, metadata, mentions or status changed, oldest change first."""
    request = pb.ListChangesRequest(collection_id=collection_id, after=max(after, page))
    return services.ingest.ListChanges(request)


def _as_seen_with(collection: pb.Collection, access: Access) -> Collection:
    return Collection(**as_dict(collection), role=access.role.word, joined=access.joined)
