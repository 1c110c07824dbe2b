"""Every feature at 1,000, 10,000 and 100,000 records, through the page, REST and the commands.

python -m benchmarks.scale DATA [--sizes 1000,10000]
"""

import time
from pathlib import Path

import numpy as np
import typer

from benchmarks.portals import (
    HOUR,
    Watched,
    new_portal,
    start_review,
    stop_and_give_vectors,
    upload,
)
from benchmarks.records import truth, write_export
from benchmarks.stopwatch import Table
from tests.reviews import Review

DECISIONS, IMPORTED = 200, 2000


def main(data: Path, sizes: str = "1000,10000,100000") -> None:
    table = Table()
    for size in map(int, sizes.split(",")):
        table.column = f"{size:,}"
        with new_portal() as portal:
            decided = min(IMPORTED, size // 5)
            export = write_export(portal.data.parent / "export.ris", data, size, decided)
            review = _fill(table, portal, export)
            _screen(table, review, "")
            second = start_review(
                portal.admin, review.collection, question="Rats?", use_imported_decisions=True
            )
            _screen(table, second, ", after imported decisions")
            _look_around(table, portal, review, export)
            table.note("peak memory of all processes, GB", portal.peak_bytes / 1e9)
            table.commands(portal, {"upload": ["upload", export, "-c", "Again"]})
            with table.timed("REST: deleting the collection, to its last file"):
                portal.admin.ok("DELETE", f"/collections/{review.collection}")
                while any((portal.data / "blobs").glob(f"*/{review.collection}")):
                    time.sleep(0.1)
    print(table)


def _fill(table: Table, portal: Watched, export: Path) -> Review:
    collection = portal.admin.new_collection("Abstracts", "archaeology")
    with table.timed("upload to grouped, tagged and searchable"):
        with table.timed("upload to the first ranked record"):
            with table.timed("upload to stored"):
                upload(portal.admin, collection, export)
            review = start_review(portal.admin, collection, use_imported_decisions=False)
            review.next()
        portal.admin.settle(collection, "ingest", "ner", "search", timeout=HOUR)
    table.note("peak memory until then, GB", portal.peak_bytes / 1e9)
    stop_and_give_vectors(portal, collection)
    with table.timed("restart to the first ranked record"):
        with table.timed("restart to the first answer"):
            portal.start()
        review = review.as_(portal.admin)
        review.next()
    return review


def _screen(table: Table, review: Review, when: str) -> None:
    """As the page does, without pausing to read: a decision, the next document, the progress."""
    document, seconds = review.next(), []
    for _ in range(DECISIONS):
        start = time.perf_counter()
        review.decide(document, truth(document))
        document = review.next()
        seconds.append(time.perf_counter() - start)
        review.get("progress")
    for name, value in zip(["median", "p95"], np.percentile(seconds, [50, 95]), strict=True):
        table.note(f"REST: decision to next record{when}, {name}", value)


def _look_around(table: Table, portal: Watched, review: Review, export: Path) -> None:
    collection, document = f"/collections/{review.collection}", review.next()["id"]
    portal.admin.settle(review.collection, timeout=HOUR)
    table.rest(
        portal,
        {
            "first search after the restart": "/search?q=rats",
            "search": "/search?q=depression",
            "similar documents": f"/documents/{document}/similar",
            "documents by title": f"{collection}/documents?title=zebrafish",
            "duplicates": f"{collection}/duplicates",
            "unlocated sites": f"{collection}/unlocated-sites",
            "progress and stopping test": f"{review.path}/progress",
            "history search": f"{review.path}/decisions?q=rats",
            "PRISMA diagram": f"{review.path}/prisma.svg",
            "all entities as CSV": "/search/entities.csv",
            "all hits as CSV": "/search/export",
            **{
                f"review as {format.upper()}": f"{review.path}/export?format={format}"
                for format in ("csv", "ris", "xlsx")
            },
        },
    )
    table.pages(
        portal,
        {
            "documents": collection,
            "duplicates": f"{collection}/duplicates",
            "screening": review.path,
            "history": f"{review.path}/history",
            "report": f"{review.path}/report",
            "search, map and timeline": f"{collection}/search?q=rats",
            "reader": f"/documents/{document}",
            "questions": f"{collection}/questions",
        },
    )
    folder = export.parent
    table.commands(
        portal,
        {
            "search": ["search", "depression"],
            "export": ["export", "animal models", "-o", folder / "review.csv"],
            "extract": ["extract", export],
            "dedup": ["dedup", export],
            "backup": ["backup", folder / "backup", "--data", portal.data],
        },
    )


if __name__ == "__main__":
    typer.run(main)
