"""Duplicate detection: accuracy on the labelled sets, and time as a collection grows.

python -m benchmarks.duplicates DATA [--peer]

`--peer` also runs bib-dedupe on each set, and needs it installed.
"""

import csv
import random
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import typer

from greyling.ingest.duplicates import Fingerprint, Groups
from greyling.ingest.reading.extracted import Extracted
from greyling.ingest.reading.files import read_file

SIZES = (10_000, 100_000)
RECORDS = "records_pre_merged.csv"


class Accuracy(NamedTuple):
    sensitivity: float
    specificity: float


def main(data: Path, peer: bool = False) -> None:
    folders = sorted(path for path in (data / "files" / "dedup").iterdir() if path.is_dir())
    print("| set | tool | sensitivity | specificity | seconds |\n|---|---|---|---|---|")
    for folder in folders:
        for tool, run in [("Greyling", our_groups), *[("bib-dedupe", peer_groups)] * peer]:
            start = time.perf_counter()
            groups = run(folder)
            seconds = time.perf_counter() - start
            found = accuracy(groups, folder)
            print(f"| {folder.name} | {tool} | {found[0]:.4f} | {found[1]:.4f} | {seconds:.2f} |")
    print("\n| records | seconds |\n|---|---|")
    real = [record for folder in folders for record in read_records(folder)]
    for size in SIZES:
        records = invented(real, size)
        start = time.perf_counter()
        grouped(records)
        print(f"| {size:,} | {time.perf_counter() - start:.1f} |")


def read_records(folder: Path) -> list[Extracted]:
    items = read_file(folder / RECORDS, segment=False)
    return [item for item in items if isinstance(item, Extracted)]


def grouped(records: Iterable[Extracted]) -> list[list[str]]:
    groups: Groups[int] = Groups()
    members = defaultdict(list)
    for row, record in enumerate(records):
        members[groups.add(Fingerprint.of(record), row)].append(record.fields["ID"])
    return list(members.values())


def our_groups(folder: Path) -> list[list[str]]:
    return grouped(read_records(folder))


def peer_groups(folder: Path) -> list[list[str]]:
    import pandas as pd
    from bib_dedupe.bib_dedupe import block, cluster, match, prep

    prepared = prep(pd.read_csv(folder / RECORDS), verbosity_level=0)
    return cluster(match(block(prepared, verbosity_level=0), verbosity_level=0), verbosity_level=0)


def accuracy(groups: list[list[str]], folder: Path) -> Accuracy:
    """A group of n removes n - 1 records; each further true work in it is one removed wrongly."""
    with (folder / "merged_record_ids.csv").open(encoding="utf-8") as file:
        truth = [row["merged_ids"].split(";") for row in csv.DictReader(file)]
    work_of = {record: group[0] for group in truth for record in group}
    duplicates = len(work_of) - len(truth)
    wrong = sum(len({work_of.get(record, record) for record in group}) - 1 for group in groups)
    right = sum(len(group) - 1 for group in groups) - wrong
    return Accuracy(right / duplicates, 1 - wrong / (len(read_records(folder)) - duplicates))


def invented(real: list[Extracted], size: int) -> list[Extracted]:
    """Titles spliced from two real ones, so that many share an opening. A fifth are repeats."""
    chance = random.Random(0)
    records: list[Extracted] = []
    while len(records) < size:
        base, opening, ending, other = chance.choices(real, k=4)
        words = opening.metadata.title.split()[:6] + ending.metadata.title.split()[-7:]
        metadata = replace(base.metadata, title=" ".join(words), authors=other.metadata.authors)
        page = chance.randrange(1, 2000)
        fields = base.fields | {"pages": f"{page}-{page + 9}"}
        records += [replace(base, metadata=metadata, fields=fields)] * chance.choice([1, 1, 1, 2])
    chance.shuffle(records)
    return records[:size]


if __name__ == "__main__":
    typer.run(main)
