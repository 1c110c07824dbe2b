"""How well and how fast documents are read, beside pdfminer.six and Tesseract, on one core.

    python -m benchmarks.reading DATA

DATA/files has the folders pdf, scan, word and html, each with a truth.jsonl. Tesseract must be on
the PATH.
"""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pypdfium2 as pdfium
from pdfminer.high_level import extract_text

from .reading_scores import page_texts, read, same_words, samples, snippets_right, word_recall

ROUNDS = 3
SCAN_DPI = 200  # as Greyling renders them


def main(data: Path) -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    files = data / "files"
    report_pdf_speed([path for path, _ in samples(files / "pdf")])
    report_citations(files / "pdf")
    for folder in ("word", "html"):
        report_snippets(files / folder)
    report_ocr(files / "scan")


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def report_pdf_speed(paths: list[Path]) -> None:
    first = seconds(lambda: [read(path) for path in paths])
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(seconds(lambda: [read(path) for path in paths]))
        theirs.append(seconds(lambda: [extract_text(path) for path in paths]))
    print(f"{len(paths)} PDFs, {sum(read(path).pages for path in paths)} pages")
    print(f"  pdfminer.six {median(theirs):.2f} s")
    for name, taken in (("Greyling", median(ours)), ("Greyling, with loading", first)):
        print(f"  {name} {taken:.2f} s, {median(theirs) / taken:.1f} times as fast")


def report_citations(folder: Path) -> None:
    found = [(read(path).metadata, truth) for path, truth in samples(folder)]
    outcomes = {
        "title": [same_words(m.title, t["title"]) for m, t in found if t["title"]],
        "authors": [m.authors == t["authors"] for m, t in found if t["authors"]],
        "year": [m.year == t["year"] for m, t in found if t["year"]],
        "printed DOI": [m.doi == t["doi"] for m, t in found if t["doi_printed_on_pages"]],
        "no other work's DOI": [m.doi in ("", t["doi"]) for m, t in found],
        "language": [m.language == t["language"] for m, t in found],
    }
    for name, right in outcomes.items():
        print(f"  {name}: {sum(right)} of {len(right)}")


def report_snippets(folder: Path) -> None:
    right = [one for path, truth in samples(folder) for one in snippets_right(read(path), truth)]
    print(f"{folder.name}: {sum(right)} of {len(right)} snippets")


def report_ocr(folder: Path) -> None:
    scans = [(path, truth["text_file"]) for path, truth in samples(folder) if truth["text_file"]]
    read(scans[0][0])  # loads the networks, which a worker does once
    print("scan: seconds and lowest word recall of a page, for Greyling and then Tesseract")
    totals = [0.0, 0.0]
    for path, text_file in scans:
        reference = (folder / text_file).read_text("utf-8")
        cells = []
        for index, (taken, pages) in enumerate([greyling_ocr(path), tesseract_ocr(path)]):
            totals[index] += taken
            cells.append(f"{taken:5.2f} {min(word_recall(page, reference) for page in pages):.3f}")
        print(f"  {path.name:28}", *cells, sep="   ")
    print(f"  in all: {totals[0]:.1f} s and {totals[1]:.1f} s")


def greyling_ocr(path: Path) -> tuple[float, list[str]]:
    start = time.perf_counter()
    document = read(path)
    return time.perf_counter() - start, page_texts(document)


def tesseract_ocr(path: Path) -> tuple[float, list[str]]:
    """With orientation detection. It reads no PDF, and the time to render one is not counted."""
    with TemporaryDirectory() as scratch:
        if path.suffix == ".pdf":
            first, *rest = (
                page.render(SCAN_DPI / 72).to_pil() for page in pdfium.PdfDocument(path)
            )
            path = Path(scratch, "pages.tif")
            first.save(path, save_all=True, append_images=rest, dpi=(SCAN_DPI, SCAN_DPI))
        start = time.perf_counter()
        text = subprocess.check_output(
            ["tesseract", path, "-", "--psm", "1"],
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
            stderr=subprocess.DEVNULL,
            text=True,
        )
        return time.perf_counter() - start, text.rstrip("\f").split("\f")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
