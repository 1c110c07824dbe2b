"""Counts over the selected documents."""

from collections import Counter
from collections.abc import Iterator

from greyling_proto.v1 import search_pb2 as pb

from ..filters import FACETS
from ..timeline import ERAS, timeline_of
from .clauses import all_of, commonest, counts, in_entities, mentioning, one_of
from .records import unpacked
from .selection import Selected
from .server import Json
from .view import View

_PAGE = 10_000


def facet_aggregations(selected: Selected, size: int) -> Json:
    decided = {word: one_of("decision", tokens) for word, tokens in selected.view.decisions.items()}
    by_type = commonest("entities.type", size, ids=_entities(size))
    each = {
        **{name: commonest(name, size) for name in FACETS},
        "decision": {"filters": {"filters": decided}},
        "era": commonest("era", len(ERAS)),
        "entities": in_entities(all_of([]), types=by_type),
    }
    return {
        name: {"filter": selected.ignoring(name), "aggs": {"of": of}} for name, of in each.items()
    }


def add_facets(results: pb.Results, selected: Selected, aggregations: Json) -> None:
    found = {name: aggregation["of"] for name, aggregation in aggregations.items()}
    for name in FACETS:
        results.facets.add(name=name, values=_values(counts(found[name])))
    decided = {
        word: each["doc_count"] for word, each in sorted(found["decision"]["buckets"].items())
    }
    results.facets.add(name="decision", values=_values(decided))
    for of_type in found["entities"]["among"]["types"]["buckets"]:
        results.entities.extend(_entity(bucket) for bucket in of_type["ids"]["buckets"])

    chosen = selected.selection.entity_ids
    anywhere = selected.view.aggregate(
        times={"filter": {"exists": {"field": "era"}}},
        places={"filter": mentioning({"exists": {"field": "entities.place"}})},
        chosen=in_entities(one_of("entities.id", chosen), ids=_entities(len(chosen) + 1)),
    )
    results.has_places = anywhere["places"]["doc_count"] > 0
    if anywhere["times"]["doc_count"]:
        results.timeline.extend(timeline_of(counts(found["era"])))
    for bucket in anywhere["chosen"]["among"]["ids"]["buckets"]:
        results.chosen_entities.append(_entity(bucket | {"doc_count": results.total}))


def count_entities(view: View, query: Json, among: Json) -> list[pb.Entity]:
    """All that the query's documents mention, the most mentioned first."""
    entities: dict[str, pb.Entity] = {}
    documents: Counter[str] = Counter()
    for bucket in _summaries(view, query, among):  # collections' copies of an entity may differ
        entity = unpacked(bucket["key"]["summary"], pb.Entity)
        documents[entity.id] += bucket["doc_count"]
        entities.setdefault(entity.id, entity).documents = documents[entity.id]
    return [entities[entity_id] for entity_id, _ in documents.most_common()]


def _summaries(view: View, query: Json, among: Json) -> Iterator[Json]:
    page: Json = {"size": _PAGE, "sources": [{"summary": {"terms": {"field": "entities.summary"}}}]}
    while True:
        found = view.aggregate(query, entities=in_entities(among, page={"composite": page}))
        reply = found["entities"]["among"]["page"]
        yield from reply["buckets"]
        if len(reply["buckets"]) < _PAGE:
            return
        page["after"] = reply["after_key"]


def _entities(size: int) -> Json:
    return commonest("entities.id", size, summary=commonest("entities.summary", 1))


def _entity(bucket: Json) -> pb.Entity:
    entity = unpacked(next(iter(counts(bucket["summary"])), ""), pb.Entity)
    entity.documents = bucket["doc_count"]
    return entity


def _values(counted: dict[str, int]) -> list[pb.FacetValue]:
    return [
        pb.FacetValue(value=str(value), documents=documents)
        for value, documents in counted.items()
        if value != "" and documents
    ]
