"""Small pieces of the query language."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from greyling_proto.v1 import search_pb2 as pb

from ..query import Term
from ..words import stem_words
from .server import Json

# In a phrase, the server takes only so many of the words that begin with a prefix: 50 by default.
_ALL_EXPANSIONS = 1_000_000
# Points are stored to about a centimetre, and a box may not be flat.
_MARGIN_DEGREES = 1e-6


def one_of(field: str, values: Iterable[object]) -> Json:
    return {"terms": {field: list(values)}}


def all_of(clauses: Iterable[Json]) -> Json:
    return {"bool": {"filter": list(clauses)}}


def any_of(clauses: Iterable[Json], boost: float = 1) -> Json:
    should = list(clauses)
    return {"bool": {"should": should, "boost": boost}} if should else {"match_none": {}}


def mentioning(entity: Json) -> Json:
    return {"nested": {"path": "entities", "query": entity, "score_mode": "max"}}


def lying_in(box: pb.Box) -> Json:
    sides = {
        "left": max(box.west - _MARGIN_DEGREES, -180),
        "bottom": max(box.south - _MARGIN_DEGREES, -90),
        "right": min(box.east + _MARGIN_DEGREES, 180),
        "top": min(box.north + _MARGIN_DEGREES, 90),
    }
    return {"geo_bounding_box": {"entities.place": sides}}


def _with_stem(stem: str, languages: Iterable[str]) -> Json:
    return {"bool": {"must": {"term": {"stems": stem}}, "filter": one_of("language", languages)}}


def with_words(term: Term, languages: Iterable[str]) -> Json:
    phrase = " ".join(term.words)
    if term.stemmed:
        by_stem = defaultdict(list)
        for language in languages:
            by_stem[stem_words([phrase], language)[0]].append(language)
        return any_of(_with_stem(*each) for each in by_stem.items())
    if not term.prefix:
        return {"match_phrase": {"words": phrase}}
    if len(term.words) == 1:
        return {"prefix": {"words": phrase}}
    return {"match_phrase_prefix": {"words": {"query": phrase, "max_expansions": _ALL_EXPANSIONS}}}


def in_entities(among: Json, **aggregations: Json) -> Json:
    """Aggregations over the entities that meet a condition. The results are under "among"."""
    return {
        "nested": {"path": "entities"},
        "aggs": {"among": {"filter": among, "aggs": aggregations}},
    }


def commonest(field: str, size: int, **aggregations: Json) -> Json:
    return {"terms": {"field": field, "size": size}, "aggs": aggregations}


def counts(aggregation: Json) -> dict[Any, int]:
    return {bucket["key"]: bucket["doc_count"] for bucket in aggregation["buckets"]}
