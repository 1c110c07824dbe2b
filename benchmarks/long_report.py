"""Every feature on a 10-page and a 1,000-page report, through the page, REST and the commands.

python -m benchmarks.long_report DATA [--pages 10,1000]
"""

import random
from pathlib import Path

import typer

from benchmarks.portals import HOUR, Watched, new_portal, start_review, upload
from benchmarks.stopwatch import Table
from greyling.ingest.reading.files import read_file
from tests.ingest.reading.documents import builders
from tests.portal import eventually

SENTENCES_A_PAGE = 16


def main(data: Path, pages: str = "10,1000") -> None:
    table, sentences = Table(), _sentences(data)
    for count in map(int, pages.split(",")):
        table.column = f"{count:,} pages"
        with new_portal() as portal:
            report = portal.data.parent / "report.pdf"
            report.write_bytes(_report(sentences, count))
            _measure(table, portal, report, count)
            table.note("peak memory of all processes, GB", portal.peak_bytes / 1e9)
    print(table)


def _sentences(data: Path) -> list[str]:
    papers = [next(read_file(path)) for path in sorted(data.glob("files/pdf/arch_*.pdf"))]
    english = [paper for paper in papers if paper.metadata.language == "en"]
    found = [p.text[s.start : s.end] for p in english for s in p.sentences if not s.in_references]
    return [text for text in found if 60 < len(text) < 250 and text.endswith(".")]


def _report(sentences: list[str], pages: int) -> bytes:
    """Each sentence gets a number, so that no two are the same."""
    pick = random.Random(0)

    def page() -> list[builders.Text]:
        chosen = pick.choices(sentences, k=SENTENCES_A_PAGE)
        return builders.column(" ".join(f"{s[:-1]} (no. {pick.randrange(999)})." for s in chosen))

    return builders.pdf(*(page() for _ in range(pages)), title="A long report")


def _measure(table: Table, portal: Watched, report: Path, pages: int) -> None:
    admin = portal.admin
    collection = admin.new_collection("Reports", "archaeology")
    admin.settle(collection)
    with table.timed("upload to tagged throughout"):
        with table.timed("upload to the first questions"):
            with table.timed("upload to searchable"):
                with table.timed("upload to stored"):
                    document = f"/documents/{upload(admin, collection, report)}"
                eventually(lambda: admin.ok("GET", "/search?q=the")["total"], HOUR)
            eventually(lambda: admin.ok("GET", f"{document}/questions")["items"], HOUR)
        admin.settle(collection, timeout=HOUR)
    with table.timed("new review to the report with its digest"):
        review = start_review(admin, collection, question="How old is the Aurignacian?")
        review.next()
    admin.settle(collection, timeout=HOUR)
    with table.timed("REST: an answer"):
        admin.ok("POST", f"{document}/answers", {"sentence": 0, "mentions": []})
    table.rest(
        portal,
        {
            "text": f"{document}?text=true",
            "mentions": f"{document}/mentions",
            "image of the last page": f"{document}/pages/{pages}",
            "search": "/search?q=radiocarbon",
            "the report with its digest": f"{review.path}/next",
        },
    )
    table.pages(
        portal,
        {
            "reader": document,
            "questions": f"{document}/questions",
            "screening": review.path,
            "search, map and timeline": "/search?q=radiocarbon",
        },
    )
    table.commands(portal, {"extract": ["extract", report], "tag": ["tag", report]})


if __name__ == "__main__":
    typer.run(main)
