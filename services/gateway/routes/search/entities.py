"""The entities that documents mention: for suggestions, the map, their own pages and export."""

from collections.abc import Iterator
from typing import Annotated, Any

from fastapi import Query, Response
from fastapi.responses import JSONResponse
from pydantic import Field

from greyling_proto.v1 import search_pb2 as pb

from ...access import Anyone
from ...accounts.callers import Caller
from ...context import Context, Gateway
from ...crowding import EXPORTS
from ...exports import download
from ...messages import as_dict
from ...routing import router
from .parameters import Filters, Name, Names, Offset, box_of
from .scope import scope_of

api = router("search")

_MAX_PAGE = 5_000


class Which(Filters):
    prefix: Name = Field("", description="The start of any word in any of an entity's names.")
    within: Name = Field("", description="`west,south,east,north`: only entities that lie in it.")
    type: Name = ""

    def request(
        self, gateway: Gateway, caller: Caller, offset: int, limit: int
    ) -> pb.ListEntitiesRequest:
        return pb.ListEntitiesRequest(
            selection=self.selection(gateway, caller),
            prefix=self.prefix,
            within=box_of(self.within) if self.within else None,
            type=self.type,
            offset=offset,
            limit=limit,
        )


class Listing(Which):
    page: Offset = 0
    limit: int = Field(100, ge=1, le=_MAX_PAGE)


@api.get("/search/entities")
def list_found_entities(
    caller: Anyone, gateway: Context, asked: Annotated[Listing, Query()]
) -> pb.Entities:
    """The entities in the documents that a search finds, the most mentioned first."""
    request = asked.request(gateway, caller, asked.page, asked.limit)
    return gateway.peers.search.ListEntities(request)


@api.get("/search/entities.csv", response_class=Response, dependencies=[EXPORTS])
def export_entities_as_csv(
    caller: Anyone, gateway: Context, asked: Annotated[Which, Query()]
) -> Response:
    rows = (
        {name: "" if value is None else str(value) for name, value in entity.items()}
        for entity in _every_entity(gateway, caller, asked)
    )
    return download(rows, "csv", "entities")


@api.get("/search/entities.geojson", response_class=Response, dependencies=[EXPORTS])
def export_entities_as_geojson(
    caller: Anyone, gateway: Context, asked: Annotated[Which, Query()]
) -> Response:
    """Those that have coordinates."""
    entities = _every_entity(gateway, caller, asked)
    features = [_feature(**entity) for entity in entities if entity["lat"] is not None]
    return JSONResponse(
        {"type": "FeatureCollection", "features": features},
        media_type="application/geo+json",
        headers={"Content-Disposition": 'attachment; filename="entities.geojson"'},
    )


@api.get("/search/entities/{entity:path}")
def get_found_entity(
    entity: str,
    caller: Anyone,
    gateway: Context,
    collection: Annotated[Names, Query(default_factory=list)],
) -> pb.Entity:
    """`GET /search?entity=` gives its documents, and the entities found with it."""
    request = pb.GetEntityRequest(scope=scope_of(gateway, caller, collection), entity_id=entity)
    return gateway.peers.search.GetEntity(request)


def _every_entity(gateway: Gateway, caller: Caller, asked: Which) -> Iterator[dict[str, Any]]:
    request = asked.request(gateway, caller, 0, _MAX_PAGE)
    while True:
        page = gateway.peers.search.ListEntities(request)
        for entity in page.items:
            yield {name: value for name, value in as_dict(entity).items() if name != "names"}
        if not page.next_page:
            return
        request.offset = int(page.next_page)


def _feature(id: str, lat: float, lon: float, **properties: Any) -> dict[str, Any]:
    point = {"type": "Point", "coordinates": [lon, lat]}
    return {"type": "Feature", "id": id, "geometry": point, "properties": properties}
