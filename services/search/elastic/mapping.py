"""The shape of the index. Tokens are made in Python; the server only splits them at spaces."""

from ..weights import K1
from ..words import TOKENISER_VERSION
from .server import Json

# Raise the number when the mapping, the folding of words or the eras change.
FORMAT = f"1-{TOKENISER_VERSION}"
MAX_WINDOW = 10_000_000  # every hit can be paged to

_KEYWORD = {"type": "keyword", "ignore_above": 8000}  # Lucene refuses a term past 32 KiB
_TOKENS = {"type": "text", "analyzer": "whitespace", "similarity": "frequency"}
_STORED = {"type": "object", "enabled": False}

# The server's BM25 takes its statistics from every collection, the hidden ones too. This is its
# term frequency alone, for a text of 300 words; a query brings the rarity as its boost.
_FREQUENCY = f"query.boost * doc.freq * {K1 + 1} / (doc.freq + {K1} * (0.5 + doc.length / 600.0))"

SETTINGS: Json = {
    "number_of_shards": 1,  # so that the counts of a facet are exact
    "auto_expand_replicas": "0-1",
    "max_result_window": MAX_WINDOW,
    "mapping.nested_objects.limit": 100_000,
    "merge.policy.expunge_deletes_allowed": 0,
    "similarity": {"frequency": {"type": "scripted", "script": {"source": _FREQUENCY}}},
}

MAPPINGS: Json = {
    "dynamic": "strict",
    "properties": {
        "versions": _STORED,
        # From ingest.
        "id": _KEYWORD,
        "collection": _KEYWORD,
        "revision": _KEYWORD,
        "language": _KEYWORD,
        "author": _KEYWORD,
        "year": {"type": "integer"},
        "words": _TOKENS,
        "stems": _TOKENS,
        "stored": _STORED,
        # From ner.
        "entities": {
            "type": "nested",
            "properties": {
                "id": _KEYWORD,
                "type": _KEYWORD,
                "names": _KEYWORD,
                "place": {"type": "geo_point"},
                "summary": _KEYWORD,  # the entity without its names, for counts to carry
                "whole": {"type": "binary"},
            },
        },
        "entity_type": _KEYWORD,
        "span": {"type": "integer_range"},
        "era": {"type": "short"},
        "mentions": _STORED,
        # From learner.
        "decision": _KEYWORD,
    },
}
