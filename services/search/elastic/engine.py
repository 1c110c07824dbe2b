"""The `Index` on Elasticsearch."""

from collections.abc import Iterator
from contextlib import contextmanager

from elasticsearch import Elasticsearch
from elasticsearch.helpers import scan

from greyling_proto.v1 import search_pb2 as pb

from ...common.batches import batched
from ..index import Update, next_page, unknown_entity
from ..names import partial_name_token
from ..weights import ENTITY_WEIGHT, telling_stems
from .aliases import Aliases
from .clauses import all_of, any_of, commonest, counts, lying_in, mentioning, one_of
from .facets import add_facets, count_entities, facet_aggregations
from .hits import FIELDS, entities_of, hit_of
from .mapping import MAX_WINDOW
from .records import text_of, unpacked
from .selection import Selected
from .server import Json, search, translated_errors
from .update import BulkUpdate
from .view import View

_STREAM_BATCH = 100
_MOST_COLLECTIONS = 60_000
_SIMILAR_ENTITIES = 50
_MERGE_SECONDS = 3600


class ElasticIndex:
    def __init__(self, client: Elasticsearch, prefix: str) -> None:
        self._client = client
        self._aliases = Aliases(client, prefix)

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def updating(self) -> Iterator[Update]:
        with translated_errors():
            yield BulkUpdate(self._client, self._aliases)

    @translated_errors()
    def purge(self) -> None:
        indices = self._client.options(request_timeout=_MERGE_SECONDS).indices
        indices.forcemerge(index=self._aliases.writable(), only_expunge_deletes=True)

    @translated_errors()
    def is_complete(self) -> bool:
        return self._aliases.is_complete()

    @translated_errors()
    def begin_rebuild(self) -> None:
        self._aliases.begin_rebuild()

    @translated_errors()
    def finish_rebuild(self) -> None:
        self._aliases.finish_rebuild()

    @translated_errors()
    def collection_ids(self) -> list[str]:
        aggregations = {"ids": commonest("collection", _MOST_COLLECTIONS)}
        found = search(self._client, self._everywhere(), size=0, aggs=aggregations)
        return list(counts(found["aggregations"]["ids"]))

    @translated_errors()
    def document_ids(self, collection_id: str) -> list[str]:
        body = {"query": one_of("collection", [collection_id]), "_source": False}
        return list({each["_id"] for each in scan(self._client, body, index=self._everywhere())})

    @translated_errors()
    def find(self, request: pb.FindRequest) -> pb.Results:
        selected = self._selected(request.selection)
        end = request.offset + request.limit
        page = (
            {"from_": request.offset, "size": request.limit} if end <= MAX_WINDOW else {"size": 0}
        )
        found = selected.view.search(
            selected.query,
            post_filter=selected.ignoring(),
            sort=selected.sort(request.order),
            source=FIELDS,
            track_total_hits=True,
            aggs=facet_aggregations(selected, request.facet_size) if request.facet_size else None,
            **page,
        )
        total, hits = found["hits"]["total"]["value"], _hits(selected, found["hits"]["hits"])
        results = pb.Results(items=hits, total=total, next_page=next_page(end, total))
        if request.facet_size:
            add_facets(results, selected, found["aggregations"])
        return results

    def list_hits(self, request: pb.ListHitsRequest) -> Iterator[pb.Hits]:
        with translated_errors():
            selected = self._selected(request.selection)
            body = {
                "query": selected.view.within(selected.query),
                "post_filter": selected.ignoring(),
                "sort": selected.sort(request.order),
                "_source": FIELDS,
            }
            options: Json = {"index": self._aliases.live, "size": _STREAM_BATCH}
            for batch in batched(
                scan(self._client, body, preserve_order=True, **options), _STREAM_BATCH
            ):
                yield pb.Hits(items=_hits(selected, batch))

    @translated_errors()
    def list_entities(self, request: pb.ListEntitiesRequest) -> pb.Entities:
        selected = self._selected(request.selection)
        query = all_of([selected.query, selected.ignoring()])
        entities = count_entities(selected.view, query, _entities_asked_for(request))
        end, total = request.offset + request.limit, len(entities)
        items = entities[request.offset : end]
        return pb.Entities(items=items, total=total, next_page=next_page(end, total))

    @translated_errors()
    def get_entity(self, request: pb.GetEntityRequest) -> pb.Entity:
        found = self._view(request.scope).search(
            mentioning(one_of("entities.id", [request.entity_id])),
            collapse={"field": "collection"},
            source=["entities.id", "entities.whole"],
            track_total_hits=True,
        )["hits"]
        copies = [
            unpacked(each["whole"], pb.Entity)
            for hit in found["hits"]
            for each in hit["_source"]["entities"]
            if each["id"] == request.entity_id
        ]
        if not copies:
            raise unknown_entity()
        entity = copies[0]
        entity.names[:] = list(dict.fromkeys(name for copy in copies for name in copy.names))
        entity.documents = found["total"]["value"]
        return entity

    @translated_errors()
    def find_similar(self, request: pb.FindSimilarRequest) -> pb.Hits:
        selected, itself = (
            self._selected(pb.Selection(scope=request.scope)),
            one_of("id", [request.document_id]),
        )
        given = selected.view.search(itself, source=FIELDS)["hits"]["hits"]
        if not given:
            return pb.Hits()
        query = {"bool": {"must": _like(selected.view, given[0]["_source"]), "must_not": itself}}
        sort = [{"_score": "desc"}, {"id": "asc"}]
        found = selected.view.search(query, size=request.limit, sort=sort, source=FIELDS)
        return pb.Hits(items=_hits(selected, found["hits"]["hits"]))

    def _view(self, scope: pb.Scope) -> View:
        return View(self._client, self._aliases.live, scope)

    def _selected(self, selection: pb.Selection) -> Selected:
        return Selected(self._view(selection.scope), selection)

    def _everywhere(self) -> str:
        """The indices that are written to, made to show all that they hold."""
        indices = ",".join(self._aliases.writable())
        self._client.indices.refresh(index=indices)
        return indices


def _hits(selected: Selected, found: list[Json]) -> list[pb.Hit]:
    return [hit_of(selected, each) for each in found]


def _entities_asked_for(request: pb.ListEntitiesRequest) -> Json:
    clauses = []
    if request.prefix:
        token = partial_name_token(request.prefix)
        clauses.append({"prefix": {"entities.names": token}} if token else any_of([]))
    if request.HasField("within"):
        clauses.append(lying_in(request.within))
    if request.type:
        clauses.append(one_of("entities.type", [request.type]))
    return all_of(clauses)


def _like(view: View, record: Json) -> Json:
    _, text = text_of(record)
    stems, entities = telling_stems(text), entities_of(record)[:_SIMILAR_ENTITIES]
    clauses: list[Json] = [{"term": {"stems": stem}} for stem in stems]
    clauses += [mentioning(one_of("entities.id", [entity.id])) for entity in entities]
    weights = [*stems.values(), *[ENTITY_WEIGHT] * len(entities)]
    return any_of(
        any_of([clause], boost=weight * rarity**2)
        for clause, weight, rarity in zip(clauses, weights, view.rarities(clauses), strict=True)
    )
