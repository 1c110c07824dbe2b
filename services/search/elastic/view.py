"""The index as one caller may see it."""

from collections.abc import Sequence
from typing import Any

from elasticsearch import Elasticsearch

from greyling_proto.v1 import search_pb2 as pb

from ..filters import decision_tokens
from ..weights import rarity
from .clauses import all_of, one_of
from .server import Json, search


class View:
    def __init__(self, client: Elasticsearch, index: str, scope: pb.Scope) -> None:
        self._client = client
        self._index = index
        self.documents = one_of("collection", scope.collection_ids)
        self.decisions = decision_tokens(scope)

    def within(self, query: Json) -> Json:
        return {"bool": {"must": query, "filter": self.documents}}

    def search(self, query: Json, **request: Any) -> Json:
        return search(self._client, self._index, query=self.within(query), **request)

    def aggregate(self, query: Json | None = None, /, **aggregations: Json) -> Json:
        return dict(self.search(query or all_of([]), size=0, aggs=aggregations)["aggregations"])

    def rarities(self, clauses: Sequence[Json]) -> list[float]:
        """How rare each clause's documents are among the visible ones."""
        if not clauses:
            return []
        found = self.aggregate(counts={"filters": {"filters": [all_of([]), *clauses]}})
        visible, *others = (bucket["doc_count"] for bucket in found["counts"]["buckets"])
        return [rarity(count, visible) for count in others]
