"""Finding documents."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from fastapi import Query, Request, Response
from google.protobuf.empty_pb2 import Empty
from pydantic import Field

from greyling_proto.v1 import search_pb2 as pb

from ....common.enums import number_of
from ....common.peers import Peers
from ...access import Admin, Anyone, Public
from ...context import Context, Services, portal_url
from ...crowding import EXPORTS
from ...exports import Format, Row, download, row_of
from ...routing import router
from .parameters import Filters, Offset, Order
from .scope import memberships, readable, scope_of

api = router("search")

_EXPORT_SECONDS = 3600


class Search(Filters):
    order: Order = "relevance"
    page: Offset = 0
    limit: int = Field(20, ge=0, le=200)
    facet_size: int = Field(10, ge=0, le=200, description="Values a facet lists; 0 for no facets.")


class Export(Filters):
    order: Order = "relevance"
    format: Format = "csv"


@api.get("/search")
def search(caller: Anyone, gateway: Context, asked: Annotated[Search, Query()]) -> pb.Results:
    """Hits with their best sentence, the exact total, facets, entities and the timeline."""
    request = pb.FindRequest(
        selection=asked.selection(gateway, caller),
        order=number_of(pb.Order, asked.order),
        offset=asked.page,
        limit=asked.limit,
        facet_size=asked.facet_size,
    )
    return gateway.peers.search.Find(request)


@api.get("/search/export", response_class=Response, dependencies=[EXPORTS])
def export_hits(
    caller: Anyone, gateway: Context, request: Request, asked: Annotated[Export, Query()]
) -> Response:
    """Every hit, as CSV, XLSX, RIS or BibTeX."""
    selection = asked.selection(gateway, caller)
    listing = pb.ListHitsRequest(selection=selection, order=number_of(pb.Order, asked.order))
    batches = gateway.peers.search.ListHits(listing, timeout=_EXPORT_SECONDS)
    joined = memberships(readable(gateway, caller, asked.collection))
    rows = _rows(gateway.peers, batches, joined, portal_url(request))
    return download(rows, asked.format, f"search {asked.q}")


@api.get("/documents/{document_id}/similar")
def list_similar_documents(
    document_id: str,
    _: Public,
    caller: Anyone,
    gateway: Context,
    limit: Annotated[int, Query(ge=1, le=50)] = 6,
) -> pb.Hits:
    """Those that share most of its rarer words and entities, from all that you can read."""
    scope = scope_of(gateway, caller)
    request = pb.FindSimilarRequest(scope=scope, document_id=document_id, limit=limit)
    return gateway.peers.search.FindSimilar(request)


@api.post("/search/reindex", status_code=202, response_class=Response)
def reindex(_: Admin, services: Services) -> None:
    """Has every document indexed again. Searches go on meanwhile."""
    services.search.Reindex(Empty())


def _rows(peers: Peers, batches: Iterable[pb.Hits], joined: list[str], url: str) -> Iterator[Row]:
    for batch in batches:
        hits = {hit.id: hit for hit in batch.items}
        for document in peers.documents(hits, with_fields=True):
            if document.collection_id not in joined:
                document.ClearField("fields")  # a record's own fields may hold a team's notes
            hit = hits[document.id]
            yield row_of(
                document,
                decisions="; ".join(hit.decisions),
                snippet=hit.snippet.text,
                snippet_page=str(hit.snippet.page or ""),
                snippet_link=f"{url}/documents/{hit.id}?sentence={hit.snippet.sentence}",
            )
