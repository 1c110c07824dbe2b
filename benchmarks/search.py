"""Search with facets at 100,000 abstracts: over HTTP, and the engine alone beside Tantivy.

    python -m benchmarks.search DATA FOLDER

The first run builds its indexes in FOLDER, and later ones use them again.
"""

import time
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
import typer

from benchmarks.search_corpus import Corpus, searches
from benchmarks.search_peer import Tantivy
from greyling.common.batches import batched
from greyling.search.embedded.engine import EmbeddedIndex
from greyling_proto.v1 import search_pb2 as pb
from tests.portal import Portal, eventually

SEARCHES_OF_EACH_KIND = 40
# Tantivy's query language has no prefixes, and it knows nothing of names, areas or years.
SHARED_KINDS = ("empty", "commonest words", "one word", "three words", "phrase", "boolean")


def main(data: Path, folder: Path, size: int = 100_000, measure: bool = True) -> None:
    corpus, portal = Corpus(data), Portal(folder)
    try:
        collection = _collection(portal)
        with closing(EmbeddedIndex(portal.data / "search" / "index.sqlite")) as index:
            eventually(index.is_complete)  # or its rebuild would remove what ingest does not know
            peer = Tantivy(folder / "tantivy")
            if not index.document_ids(collection):
                _fill(index, peer, corpus, collection, size)
            if measure:
                asked = searches(corpus, SEARCHES_OF_EACH_KIND)
                _over_http(portal, collection, corpus, asked)
                _engines(index, peer, collection, asked)
    finally:
        portal.stop()


def _collection(portal: Portal) -> str:
    known = portal.admin.items("/collections")
    return known[0]["id"] if known else portal.admin.new_collection("Abstracts")


def _fill(index: EmbeddedIndex, peer: Tantivy, corpus: Corpus, collection: str, size: int) -> None:
    """Straight into the index, since the mentions are synthetic."""
    seconds = 0.0
    for numbers in batched(range(size)):
        documents, taggings = zip(*(corpus.document(collection, n) for n in numbers), strict=True)
        start = time.thread_time()
        with index.updating() as update:
            update.put_documents(documents)
            update.put_taggings(taggings)
        seconds += time.thread_time() - start
        peer.add(documents, taggings)
    peer.commit()
    print(f"Indexed {size:,} abstracts in {seconds:.0f} CPU seconds")


def _over_http(portal: Portal, collection: str, corpus: Corpus, asked: dict) -> None:
    def get(path: str, **params: object) -> Callable[[], object]:
        return partial(portal.admin.ok, "GET", path, params={"collection": collection, **params})

    print(f"\n{'over HTTP, ms':28}{'median':>8}{'p95':>8}")
    _report("the first search", _times([get("/search")]))
    times = {kind: _times(get("/search", **each) for each in asked[kind]) for kind in asked}
    for kind, measured in {**times, "all searches": np.concatenate([*times.values()])}.items():
        _report(kind, measured)
    few = range(SEARCHES_OF_EACH_KIND)
    others = {
        "suggestions": [
            get("/search/entities", prefix=corpus.entities[n].name[:3], limit=8) for n in few
        ],
        "2,000 places for the map": [
            get("/search/entities", within="-180,-90,180,90", limit=2000, **each)
            for each in asked["one word"]
        ],
        "similar documents": [get(f"/documents/{collection}-{n}/similar") for n in few],
    }
    for kind, calls in others.items():
        _report(kind, _times(calls))


def _engines(index: EmbeddedIndex, peer: Tantivy, collection: str, asked: dict) -> None:
    def find(typed: str) -> None:
        selection = pb.Selection(scope=pb.Scope(collection_ids=[collection]), query=typed)
        index.find(pb.FindRequest(selection=selection, limit=20, facet_size=10))

    print(f"\n{'engine alone, ms':28}{'median':>8}{'p95':>8}")
    for name, search in {"Greyling": find, "Tantivy": peer.search}.items():
        search("")
        typed = [each["q"] for kind in SHARED_KINDS for each in asked[kind]]
        _report(name, _times(partial(search, each) for each in typed))


def _times(calls: Iterable[Callable[[], object]]) -> np.ndarray:
    times = []
    for call in calls:
        start = time.perf_counter()
        call()
        times.append(1000 * (time.perf_counter() - start))
    return np.array(times)


def _report(name: str, times: np.ndarray) -> None:
    print(f"{name:28}{np.median(times):8.0f}{np.percentile(times, 95):8.0f}", flush=True)


if __name__ == "__main__":
    typer.run(main)
