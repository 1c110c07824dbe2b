"""From uploading an export to the first ranked record, beside ASReview.

    python -m benchmarks.importing DATA [--size N] [--peer PYTHON] [--no-rank]

PYTHON is the interpreter of an environment that has asreview 3.
"""

import csv
import random
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import typer

from tests.portal import Person, Portal, eventually
from tests.reviews import Review

QUESTION = "Which studies use animal models of depression?"
PRIORS = 10

# What ASReview LAB's server does between an upload and its first ranking, less HTTP and imports.
PEER = """
import os, sys, tempfile, time
import asreview
from asreview.models.models import get_ai_config
from asreview.webapp._tasks import run_model

with tempfile.TemporaryDirectory() as folder:
    start = time.perf_counter()
    with asreview.Project.create(os.path.join(folder, "project"), project_mode="oracle") as project:
        project.add_dataset(sys.argv[1])
        stored = time.perf_counter() - start
        project.add_review()
        model = get_ai_config()
        project.update_review(model_name=model["name"], model=model["value"])
        project.label_priors()
        run_model(project)
        assert len(project.db.get_last_ranking_table())
        print(stored, time.perf_counter() - start)
"""


def main(
    data: Path,
    size: int = 30_000,
    peer: Path | None = None,
    formats: str = "ris,csv",
    rank: bool = True,
) -> None:
    print(f"{f'{size:,} records':24}{'MB':>6}{'stored, s':>12}{'first, s':>12}{'all, s':>12}")
    with tempfile.TemporaryDirectory() as scratch:
        for suffix in formats.split(","):
            path = Path(scratch) / f"export.{suffix}"
            {"ris": write_ris, "csv": write_csv}[suffix](path, records(data, size))
            _greyling(path, Path(scratch) / suffix, rank)
            if peer:
                run = subprocess.run([peer, "-c", PEER, path], capture_output=True, check=True)
                stored, ranked = map(float, run.stdout.split()[-2:])
                _report("ASReview", path, [stored, ranked, ranked])


def records(data: Path, size: int) -> Iterator[dict[str, str]]:
    """Dealt from the titles and sentences of real abstracts, so that few are duplicates."""
    titles, sentences = [], []
    for path in sorted((data / "screening").glob("[!l]*.csv")):  # not the long_ sets
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                titles.append(row["title"].split())
                sentences += " ".join(row["text"].split()).split(". ")
    words = [word for title in titles for word in title]
    names = sorted({word.title() for word in words if word.isalpha()})
    pick = random.Random(0)
    for number in range(size):
        yield {
            "title": " ".join(pick.choices(words, k=13)),
            "abstract": ". ".join(pick.choices(sentences, k=9)),
            "authors": "; ".join(f"{name}, A." for name in pick.choices(names, k=5)),
            "year": str(pick.randrange(1990, 2025)),
            "doi": f"10.5555/{number}",
            "journal": f"Journal of {pick.choice(names)}",
            "included": str(number % 2) if number < PRIORS else "",
        }


def write_csv(path: Path, rows: Iterator[dict[str, str]]) -> None:
    first = next(rows)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, first)
        writer.writeheader()
        writer.writerow(first)
        writer.writerows(rows)


def write_ris(path: Path, rows: Iterator[dict[str, str]]) -> None:
    tags = {"TI": "title", "AB": "abstract", "PY": "year", "DO": "doi", "JO": "journal"}
    notes = {"1": "N1  - ASReview_relevant\n", "0": "N1  - ASReview_irrelevant\n", "": ""}
    with path.open("w", encoding="utf-8") as file:
        for row in rows:
            file.write("TY  - JOUR\n")
            file.writelines(f"AU  - {author}\n" for author in row["authors"].split("; "))
            file.writelines(f"{tag}  - {row[name]}\n" for tag, name in tags.items())
            file.write(f"{notes[row['included']]}ER  - \n\n")


def _greyling(path: Path, folder: Path, rank: bool) -> None:
    portal = Portal(folder)
    try:
        collection = f"/collections/{portal.admin.new_collection()}"
        start = time.perf_counter()
        _upload(portal.admin, collection, path)
        times = [time.perf_counter() - start]
        memory = _peak_memory(portal.process.pid)
        if rank:
            _rank(portal.admin, collection)
            times.append(time.perf_counter() - start)
            eventually(lambda: _all_ranked(portal), timeout=3600)
            times.append(time.perf_counter() - start)
    finally:
        portal.stop()
    _report("Greyling", path, times)
    print(f"  peak MB once stored: portal {memory[0]}, largest worker {max(memory[1:])}")


def _upload(admin: Person, collection: str, path: Path) -> None:
    with path.open("rb") as file:
        admin.ok("POST", f"{collection}/documents", files={"file": file})
    eventually(lambda: not admin.ok("GET", collection)["processing_count"], timeout=3600)


def _rank(admin: Person, collection: str) -> None:
    terms = {"question": QUESTION, "use_imported_decisions": True}
    assert Review(admin, admin.ok("POST", f"{collection}/reviews", terms)["id"]).next()


def _all_ranked(portal: Portal) -> bool:
    """A review serves its first records before it has taken in the rest, which is a job."""
    with closing(
        sqlite3.connect(f"file:{portal.data}/greyling.sqlite?mode=ro", uri=True)
    ) as database:
        return not database.execute("SELECT 1 FROM jobs WHERE kind = 'StartReview'").fetchall()


def _peak_memory(pid: int) -> list[int]:
    """Of the portal and then of each of its worker processes, on Linux."""
    children = [
        int(child)
        for task in Path(f"/proc/{pid}/task").iterdir()
        for child in (task / "children").read_text().split()
    ]
    statuses = (Path(f"/proc/{each}/status").read_text() for each in (pid, *children))
    return [int(status.split("VmHWM:")[1].split()[0]) // 1000 for status in statuses]


def _report(name: str, path: Path, times: list[float]) -> None:
    label = f"{name}, {path.suffix[1:].upper()}"
    columns = "".join(f"{seconds:12.1f}" for seconds in times)
    print(f"{label:24}{path.stat().st_size / 1e6:6.0f}{columns}", flush=True)


if __name__ == "__main__":
    typer.run(main)
