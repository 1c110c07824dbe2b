"""From uploading an export to the first record ranked over all of it, beside ASReview.

python -m benchmarks.importing DATA [--size N] [--rounds N]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import typer

from benchmarks.portals import new_portal, start_review, upload
from benchmarks.records import write_export

PRIORS = 10

# What ASReview LAB's server does between an upload and its first ranking, less HTTP and imports.
PEER = """
import sys, tempfile, time
import asreview
from asreview.models.models import get_ai_config
from asreview.webapp._tasks import run_model

with tempfile.TemporaryDirectory() as folder:
    start = time.perf_counter()
    with asreview.Project.create(f"{folder}/project", project_mode="oracle") as project:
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


def main(data: Path, size: int = 30_000, rounds: int = 3, formats: str = "ris,csv") -> None:
    print(f"| {size:,} records, seconds | stored | ranked | ASReview: stored | ranked | ratio |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for suffix in formats.split(","):
            path = write_export(Path(scratch) / f"export.{suffix}", data, size, PRIORS)
            times = np.median([[*_greyling(path), *_peer(path)] for _ in range(rounds)], axis=0)
            name = f"{suffix.upper()}, {path.stat().st_size / 1e6:.0f} MB"
            figures = " | ".join(f"{seconds:.1f}" for seconds in times)
            print(f"| {name} | {figures} | {times[1] / times[3]:.2f} |", flush=True)


def _greyling(path: Path) -> tuple[float, float]:
    """On a portal that has just started, in a collection with the default settings."""
    with new_portal() as portal:
        collection = portal.admin.ok("POST", "/collections", {"name": "Abstracts"})["id"]
        start = time.perf_counter()
        upload(portal.admin, collection, path)
        stored = time.perf_counter() - start
        assert start_review(portal.admin, collection, use_imported_decisions=True).next()
        return stored, time.perf_counter() - start


def _peer(path: Path) -> list[float]:
    command = [sys.executable, "-c", PEER, path]
    run = subprocess.run(command, capture_output=True, check=True, cwd=path.parent)
    return [float(seconds) for seconds in run.stdout.split()[-2:]]


if __name__ == "__main__":
    typer.run(main)
