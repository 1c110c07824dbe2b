"""Twenty reviewers on one queue, a search every second, and a large import into their collection.

python -m benchmarks.crowd DATA [--size N] [--reading-seconds S]
"""

import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import typer

from benchmarks.portals import HOUR, new_portal, start_review, stop_and_give_vectors, upload
from benchmarks.records import prose, truth, write_export
from tests.portal import Person, Portal
from tests.reviews import Review

REVIEWERS = 20
SECONDS = 60  # at least: it goes on until the import is stored


def main(data: Path, size: int = 30_000, reading_seconds: float = 5) -> None:
    with new_portal() as portal:
        folder, collection = portal.data.parent, portal.admin.new_collection("Abstracts")
        upload(portal.admin, collection, write_export(folder / "first.ris", data, size))
        review = start_review(portal.admin, collection)
        review.next()
        portal.admin.settle(collection, "ingest", "search", timeout=HOUR)
        stop_and_give_vectors(portal, collection)
        portal.start()
        more = write_export(folder / "more.ris", data, size, seed=1)
        measure(portal, review, more, [title for _, title in prose(data)[0]], reading_seconds)
        print(f"peak memory of all processes: {portal.peak_bytes / 1e9:.1f} GB")


def measure(
    portal: Portal, review: Review, more: Path, titles: list[str], reading_seconds: float
) -> None:
    """Any call that fails ends the benchmark with its error."""
    reviewers = [review.as_(portal.member(review.collection)) for _ in range(REVIEWERS)]
    searcher, done = portal.member(review.collection), threading.Event()
    reviewers[0].next()
    with ThreadPoolExecutor(REVIEWERS + 1) as threads:
        screening = [threads.submit(_screen, each, reading_seconds, done) for each in reviewers]
        searching = threads.submit(_search, searcher, titles, done)
        try:
            stored = _timed(upload, portal.admin, review.collection, more)[0]
            time.sleep(max(0, SECONDS - stored))
        finally:
            done.set()
    steps = np.concatenate([each.result() for each in screening])
    print(f"the import was stored after {stored:.0f} s\n")
    print("| ms | calls | median | p95 | slowest |\n|---|---|---|---|---|")
    _report("next document", steps[:, 1])
    _report("decision and next document", steps.sum(axis=1))
    _report("search", searching.result())


def _screen(review: Review, reading_seconds: float, done: threading.Event) -> list[list[float]]:
    document, steps = review.next(), []
    while not done.wait(random.uniform(0.5, 1.5) * reading_seconds):
        deciding, _ = _timed(review.decide, document, truth(document))
        fetching, document = _timed(review.next)
        steps.append([deciding, fetching])
        review.get("progress")
    return steps


def _search(person: Person, titles: list[str], done: threading.Event) -> list[float]:
    seconds = [0.0]
    while not done.wait(max(0, 1 - seconds[-1])):
        words = " ".join(random.choice(titles).split()[:2])
        seconds.append(_timed(person.ok, "GET", "/search", params={"q": words})[0])
    return seconds[1:]


def _timed(action: Callable, *arguments: object, **options: object) -> tuple[float, object]:
    start = time.perf_counter()
    result = action(*arguments, **options)
    return time.perf_counter() - start, result


def _report(name: str, seconds: list[float]) -> None:
    figures = " | ".join(f"{value:.0f}" for value in 1000 * np.percentile(seconds, [50, 95, 100]))
    print(f"| {name} | {len(seconds)} | {figures} |")


if __name__ == "__main__":
    typer.run(main)
