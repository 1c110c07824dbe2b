"""How long people wait for the entity service, through the REST API of a fresh portal.

python -m benchmarks.entities DATA
"""

import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from greyling.ingest.reading.files import read_file
from tests.portal import Person, Portal, eventually

PAPERS = ["arch_protoaurignacian_2018", "arch_open_aurignacian_2025", "arch_radiocarbon_2020"]
RECORDS = "bannach_brown_2019"
PAPER_WORDS = 8000
ANSWERS = 500


def main(data: Path) -> None:
    papers = [opening(data / "files" / "pdf" / f"{name}.pdf") for name in PAPERS]
    print("| step | seconds | rate |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        never = str(10 * ANSWERS)  # so that the one retraining is the one we time
        portal = Portal(folder, GREYLING_RETRAIN_AFTER_ANSWERS=never)
        try:
            measure(portal.admin, papers)
            measure_records(portal.admin, data / "screening" / f"{RECORDS}.csv")
        finally:
            portal.stop()


def opening(path: Path) -> list[str]:
    """A paper's first sentences, up to 8,000 words."""
    paper, sentences, words = next(read_file(path)), [], 0
    for sentence in paper.sentences:
        if words < PAPER_WORDS and not sentence.in_references:
            sentences.append(paper.text[sentence.start : sentence.end])
            words += len(sentences[-1].split())
    return sentences


def measure(owner: Person, papers: list[list[str]]) -> None:
    collection = owner.new_collection(entities="archaeology")
    base, words = f"/collections/{collection}", [len(" ".join(paper).split()) for paper in papers]
    with timed("a new portal's first collection is ready"):
        owner.settle(collection)
    documents = []
    for paper, count in zip(papers, words, strict=True):
        with timed(f"first questions on a paper of {count:,} words"):
            documents.append(upload_and_wait(owner, base, " ".join(paper)))
        owner.settle(collection)
    with timed("the collection's queue"):
        eventually(lambda: owner.ok("GET", f"{base}/questions")["items"])

    print(f"| one answer, median | {statistics.median(answer(owner, documents)):.3f} | |")
    owner.settle(collection)
    with timed(f"retraining on {ANSWERS} answers"):
        owner.ok("POST", f"{base}/models")
        eventually(lambda: not owner.ok("GET", f"{base}/models")["training"])
    # The gate may have refused a model that only learnt the starter's own guesses.
    owner.ok("PUT", f"{base}/models/live", {"version": 1})
    owner.settle(collection)
    for version, name in enumerate(["starter", "retrained"]):
        with timed(f"re-tagging the three papers with the {name} model", sum(words)):
            owner.ok("PUT", f"{base}/models/live", {"version": version})
            owner.settle(collection, "ner")


def measure_records(owner: Person, path: Path) -> None:
    collection = owner.new_collection()
    count = len(owner.upload(collection, {path.name: path.read_bytes()}))
    owner.settle(collection)
    with timed(f"gazetteers and dates in {count:,} abstracts", len(path.read_bytes().split())):
        owner.ok("PATCH", f"/collections/{collection}", {"entities": "archaeology"})
        owner.settle(collection, "ner")


def upload_and_wait(owner: Person, base: str, text: str) -> str:
    [source] = owner.ok("POST", f"{base}/documents", files={"file": ("paper.txt", text)})["items"]
    eventually(lambda: owner.ok("GET", f"/documents/{source['id']}/questions")["items"])
    return str(source["id"])


def answer(owner: Person, documents: list[str]) -> list[float]:
    """Confirms sentences as they are tagged, and returns how long each answer took."""
    seconds: list[float] = []
    for document in documents:
        text = owner.ok("GET", f"/documents/{document}", params={"text": True})["text"]
        mentions = owner.ok("GET", f"/documents/{document}/mentions")["items"]
        bounds = list(zip(text["starts"], text["ends"], strict=True))
        for sentence, (start, end) in enumerate(bounds[: ANSWERS - len(seconds)]):
            spans = [
                {"start": m["start"] - start, "end": m["end"] - start, "type": m["type"]}
                for m in mentions
                if start <= m["start"] < end
            ]
            began = time.perf_counter()
            owner.ok(
                "POST", f"/documents/{document}/answers", {"sentence": sentence, "mentions": spans}
            )
            seconds.append(time.perf_counter() - began)
    return seconds


@contextmanager
def timed(step: str, words: int = 0) -> Iterator[None]:
    began = time.perf_counter()
    yield
    seconds = time.perf_counter() - began
    print(
        f"| {step} | {seconds:.1f} | {f'{words / seconds:,.0f} words/s' if words else ''} |",
        flush=True,
    )


if __name__ == "__main__":
    typer.run(main)
