"""From a decision to the next document, over HTTP, at 100,000 abstracts.

    python -m benchmarks.reviews DATA FOLDER

The first run builds a portal in FOLDER, and later ones use it again.
"""

import csv
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import sqlalchemy as sa
import typer

from greyling.cli.adapters import blobs_of, open_database
from greyling.cli.settings import read_settings
from greyling.common.batches import batched
from greyling.ingest.reading.sentences import split_sentences
from greyling.learner.documents import shards
from greyling.learner.documents.registry import next_change
from greyling.learner.settings import LearnerSettings
from greyling.learner.tables import documents
from tests.portal import Portal, eventually
from tests.reviews import Review, as_csv

QUESTION = "Which studies use animal models of depression?"
RELEVANT = ("bannach_brown_2019", "1")
SENTENCES, DIMENSIONS, IMPORTED, DECISIONS = 9, 384, 2000, 200


def main(data: Path, folder: Path, size: int = 100_000, measure: bool = True) -> None:
    portal = Portal(folder)
    try:
        if not portal.admin.items("/collections"):
            _build(portal, data, size)
        if measure:
            _measure(portal)
    finally:
        portal.stop()


def _build(portal: Portal, data: Path, size: int) -> None:
    admin = portal.admin
    collection = admin.new_collection("Abstracts")
    file = ("abstracts.csv", as_csv(list(_records(data, size))))
    admin.ok("POST", f"/collections/{collection}/documents", files={"file": file})
    admin.settle(collection, timeout=3600)
    first = admin.ok("POST", f"/collections/{collection}/reviews", {"question": QUESTION})
    review = Review(admin, first["id"])
    eventually(lambda: review.get("progress")["stopping"]["processing"] == 0, timeout=3600)
    listed = admin.items(f"/collections/{collection}/documents", limit=1000)
    texts = {item["id"]: item["abstract"] for item in listed}
    portal.stop()
    _give_vectors(portal.data, collection, texts)
    portal.start()
    portal.admin.ok("DELETE", review.path)


def _records(data: Path, size: int) -> Iterator[dict[str, str]]:
    """Each is dealt from the sentences of one set's relevant, or irrelevant, abstracts."""
    titles, sentences = [], defaultdict(list)
    for path in sorted((data / "screening").glob("[!l]*.csv")):  # not the long_ sets
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                kind, text = (path.stem, row["label"]), row["text"]
                titles.append((kind, row["title"]))
                sentences[kind] += [text[start:end] for start, end, *_ in split_sentences(text)]
    pick = random.Random(0)
    for number, (kind, title) in enumerate(pick.choices(titles, k=size)):
        label = str(int(kind == RELEVANT))
        yield {
            "title": title,
            "abstract": " ".join(pick.choices(sentences[kind], k=SENTENCES)),
            "doi": f"10.1000/{number}.{label}",
            "included": label if number < IMPORTED else "",
        }


def _give_vectors(data: Path, collection: str, texts: dict[str, str]) -> None:
    """Random ones, since encoding a million sentences would take most of an hour."""
    encoder, noise = LearnerSettings().sentence_encoder, np.random.default_rng(0)
    settings = read_settings(data=data)
    blobs = blobs_of(settings)
    with open_database(settings) as database, database.write() as tx:
        change = next_change(tx, collection)
        for ids in batched(texts, 200):
            shard = shards.key_of(collection, encoder, dict.fromkeys(ids, ""))
            shapes = {id_: (1 + len(split_sentences(texts[id_])), DIMENSIONS) for id_ in ids}
            vectors = {id_: noise.standard_normal(shapes[id_], "f4").astype("f2") for id_ in ids}
            shards.write(blobs, shard, vectors)
            chosen = sa.update(documents).where(documents.c.id.in_(ids))
            tx.execute(chosen.values(shard=shard, change=change))


def _measure(portal: Portal) -> None:
    admin = portal.admin
    [collection] = admin.items("/collections")
    path = f"/collections/{collection['id']}/reviews"
    print(f"{collection['document_count']:,} abstracts\n{'ms':44}{'median':>8}{'p95':>8}")
    for imported in (0, IMPORTED):
        terms = {"question": QUESTION, "use_imported_decisions": bool(imported)}
        review = Review(admin, admin.ok("POST", path, terms)["id"])
        try:
            _report(f"first document, {imported:,} imported decisions", [_timed(review.next)])
            _screen(review, imported)
        finally:
            admin.ok("DELETE", review.path)


def _screen(review: Review, imported: int) -> None:
    """As the page does: a decision, the next document, then the progress."""
    document, decided, steps, progress = review.next(), [], [], []
    for _ in range(DECISIONS):
        start = time.perf_counter()
        review.decide(document, "relevant" if document["doi"].endswith("1") else "irrelevant")
        decided.append(time.perf_counter() - start)
        document = review.next()
        steps.append(time.perf_counter() - start)
        progress.append(_timed(lambda: review.get("progress")))
    _report(f"  decisions {imported + 1:,} to {imported + DECISIONS:,}, to the next", steps)
    _report("    of which, storing the decision", decided)
    _report("  progress and stopping test", progress)
    _report("  history search", [_timed(lambda: review.get("decisions", q="rats"))])


def _timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def _report(name: str, seconds: list[float]) -> None:
    median, p95 = 1000 * np.percentile(seconds, [50, 95])
    print(f"{name:44}{median:8.0f}{p95:8.0f}", flush=True)


if __name__ == "__main__":
    typer.run(main)
