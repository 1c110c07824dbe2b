"""Each stated limit on uploads, with an input just within it and one just past it.

    python -m benchmarks.limits DATA [--only WORD]

It needs 20 GB of disk. A case fails if it goes the wrong way, or passes a cap on time or memory.
"""

import io
import sys
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import httpx
import typer
import xlsxwriter
from PIL import Image

from benchmarks.portals import Watched, new_portal
from tests.ingest.reading.documents import builders
from tests.ingest.reading.documents.builders import PROSE, column

MOST_SECONDS, MOST_SECONDS_TO_REFUSE, MOST_BYTES = 3600, 30, 8e9
GIB = 2**30


class Limit(NamedTuple):
    name: str
    write: Callable[[Path, int], object]  # puts the files of one upload into a folder
    within: int
    past: int


def _note(number: int) -> str:
    return f"Note {number} on trench {number * 7919}. {PROSE[number % len(PROSE)]}"


def _padded_pdf(folder: Path, size: int) -> None:
    """One page, and then as much room as a scan's images would take."""
    pdf = builders.pdf(column(PROSE))
    body, mark, ending = pdf.rpartition(b"startxref")
    with (folder / "scan.pdf").open("wb") as file:
        file.write(body)
        file.seek(size - len(mark + ending))
        file.write(mark + ending)


def _notes(folder: Path, count: int) -> None:
    for number in range(count):
        (folder / f"{number}.txt").write_text(_note(number))


def _zip_of_notes(folder: Path, count: int) -> None:
    notes = {f"{number}.txt": _note(number) for number in range(count)}
    (folder / "notes.zip").write_bytes(builders.zipped(notes))


def _zip_of_scans(folder: Path, size: int) -> None:
    _padded_pdf(folder, size // 8)
    with zipfile.ZipFile(folder / "scans.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as scans:
        for number in range(8):
            scans.write(folder / "scan.pdf", f"{number}.pdf")
    (folder / "scan.pdf").unlink()


def _long_cell(folder: Path, characters: int) -> None:
    text = " ".join(map(_note, range(characters // 80)))[:characters]
    (folder / "table.csv").write_text(f"title,abstract\nA book,{text}\n")


def _wide_sheet(folder: Path, cells: int) -> None:
    with xlsxwriter.Workbook(folder / "sheet.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["title", "abstract"])
        sheet.write_row(1, 0, PROSE[:2])
        sheet.write(cells // 1000 - 1, 999, "A stray cell")


def _pages(folder: Path, count: int) -> None:
    pages = (column(" ".join(map(_note, range(20 * n, 20 * n + 20)))) for n in range(count))
    (folder / "book.pdf").write_bytes(builders.pdf(*pages))


def _plan(folder: Path, pixels: int) -> None:
    size = 15_000, pixels // 15_000
    builders.scan(column(PROSE)).resize(size, Image.Resampling.NEAREST).save(folder / "plan.png")


def _word_file(folder: Path, size: int) -> None:
    """Word spends about ten bytes of markup on each of text."""
    markup = '<w:proofErr w:type="spellStart"/>' * 25
    body, number = io.StringIO(), 0
    while body.tell() < size:
        body.write(builders.word_paragraph(_note(number := number + 1)) + markup)
    (folder / "book.docx").write_bytes(builders.docx(body.getvalue()))


LIMITS = [
    Limit("a request of 2 GiB", _padded_pdf, 2 * GIB - 1000, 2 * GIB),
    Limit("1,000 files in a request", _notes, 1000, 1001),
    Limit("a ZIP of 8 GiB unpacked", _zip_of_scans, 8 * GIB, 8 * GIB + 8),
    Limit("a cell of 20 million characters", _long_cell, 19_999_000, 20_000_001),
    Limit("a sheet of 100 million cells", _wide_sheet, 10**8, 10**8 + 1000),
    Limit("5,000 pages", _pages, 5000, 5001),
    Limit("300 million pixels", _plan, 300_000_000, 300_015_000),
    Limit("256 MiB of XML", _word_file, 2**28 - 10_000, 2**28),
    Limit("a ZIP of 50,000 files", _zip_of_notes, 50_000, 50_001),
]


def main(data: Path, only: str = "") -> None:
    print("| limit | within: seconds | GB | past: seconds | GB | message |\n" + "|---" * 6 + "|")
    broken = []
    for limit in (limit for limit in LIMITS if only in limit.name):
        seconds, peak, error = _try(limit, limit.within)
        refusing, refusing_peak, refusal = _try(limit, limit.past)
        figures = f"{seconds:.1f} | {peak / 1e9:.1f} | {refusing:.1f} | {refusing_peak / 1e9:.1f}"
        print(f"| {limit.name} | {figures} | {error or refusal} |", flush=True)
        too_much = max(peak, refusing_peak) > MOST_BYTES or refusing > MOST_SECONDS_TO_REFUSE
        if error or not refusal or too_much:
            broken.append(limit.name)
    sys.exit(f"Failed: {', '.join(broken)}" if broken else 0)


def _try(limit: Limit, amount: int) -> tuple[float, int, str]:
    """The time until all is searchable or refused, the peak memory, and any error."""
    with new_portal() as portal:
        (folder := portal.data.parent / "upload").mkdir()
        limit.write(folder, amount)
        start = time.perf_counter()
        error = _upload(portal, sorted(folder.iterdir()))
        return time.perf_counter() - start, portal.peak_bytes, error


def _upload(portal: Watched, paths: list[Path]) -> str:
    admin = portal.admin
    collection = admin.new_collection()
    contents = [paths[0].open("rb")] if len(paths) == 1 else map(Path.read_bytes, paths)
    files = [("file", (path.name, each)) for path, each in zip(paths, contents, strict=True)]
    reply = admin.post(f"/collections/{collection}/documents", files=files, timeout=MOST_SECONDS)
    if reply.status_code != httpx.codes.ACCEPTED:
        return reply.json()["detail"]
    admin.settle(collection, timeout=MOST_SECONDS)
    sources = admin.items(f"/collections/{collection}/sources")
    error = next((source["error"] for source in sources if source["error"]), "")
    assert error or admin.ok("GET", "/search?q=trench")["total"]
    return error


if __name__ == "__main__":
    typer.run(main)
