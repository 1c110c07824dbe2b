"""The stopping test beside buscarpy's, asked after every decision of replayed reviews.

    python -m benchmarks.stopping DATA [ORDERS...]

It replays ASReview's default model on each set, from the prior rows in asreview-baseline.tsv, and
then each folder of ORDERS, which holds a SET-RUN.npy of row numbers for each run. It needs
asreview and buscarpy.
"""

import csv
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
import typer
from asreview import ActiveLearningCycle
from asreview.models.models import get_ai_config
from buscarpy import calculate_h0

from greyling.learner.screening.stopping import chance_of_shortfall

PRIORS, BATCH, ALPHA = 10, 10, 0.05
TARGETS = (0.95, 0.9, 0.8)


def main(data: Path, orders: Annotated[list[Path] | None, typer.Argument()] = None) -> None:
    sets = data / "screening"
    runs = {"ASReview": list(_asreview_runs(sets))}
    runs |= {folder.name: list(_stored_runs(sets, folder)) for folder in orders or ()}
    shuffle = np.random.default_rng(0).permutation
    runs["random"] = [shuffle(labels) for labels in runs["ASReview"]]
    print("order      target  runs  saved: ours  buscarpy  short: ours  buscarpy  lowest  later")
    for name, labelled in runs.items():
        for target in TARGETS if name != "random" else TARGETS[:1]:
            _compare(name, labelled, target)


def _compare(name: str, runs: list[np.ndarray], target: float) -> None:
    """Reading saved is the mean share left unread. A run is short if it stops below the target."""
    stops = np.array([[_ours(labels, target), _buscarpy(labels, target)] for labels in runs])
    saved = 1 - (stops / np.array([[len(labels)] for labels in runs])).mean(axis=0)
    recall = np.array(
        [labels.cumsum()[at - 1] / labels.sum() for labels, at in zip(runs, stops, strict=True)]
    )
    short, later = (recall < target).sum(axis=0), (stops[:, 0] > stops[:, 1]).sum()
    print(
        f"{name:10}{target:7.2f}{len(runs):6}{saved[0]:13.1%}{saved[1]:10.1%}"
        f"{short[0]:13}{short[1]:10}{recall[:, 0].min():8.3f}{later:7}",
        flush=True,
    )


def _ours(labels: np.ndarray, target: float) -> int:
    """As in a live review, the priors count as found but are no evidence."""
    known = {"found_otherwise": int(labels[:PRIORS].sum()), "recall_target": target}
    return next(
        read
        for read in range(PRIORS, len(labels) + 1)
        if chance_of_shortfall(labels[PRIORS:read], unread=len(labels) - read, **known) < ALPHA
    )


def _buscarpy(labels: np.ndarray, target: float) -> int:
    """It is slow, but its p only falls between two relevant documents, so bisection is exact."""

    def fires(read: int) -> bool:
        # It gives NaN when too few documents are left for the target to be missed.
        return not calculate_h0(labels[:read], len(labels), target) >= ALPHA

    finds = [at + 1 for at in np.flatnonzero(labels) if at >= PRIORS]
    for start, end in pairwise([PRIORS, *finds, len(labels) + 1]):
        if fires(end - 1):
            return start + bisect_left(range(start, end), True, key=fires)
    return len(labels)


def _asreview_runs(sets: Path) -> Iterator[np.ndarray]:
    with (sets / "asreview-baseline.tsv").open() as file:
        for run in csv.DictReader(file, delimiter="\t"):
            records = pd.read_csv(sets / f"{run['dataset']}.csv").fillna("")
            priors = [int(row) for row in run["prior_rows"].split()]
            yield _asreview_labels(records.rename(columns={"text": "abstract"}), priors)


def _asreview_labels(records: pd.DataFrame, order: list[int]) -> np.ndarray:
    cycle = ActiveLearningCycle.from_meta(get_ai_config()["value"])
    features, labels = cycle.transform(records).tocsr(), records["label"].to_numpy()
    while labels[order].sum() < labels.sum():
        cycle.fit(features[order], labels[order])
        unread = np.setdiff1d(np.arange(len(labels)), order)
        order += unread[cycle.rank(features[unread])[:BATCH]].tolist()
    return np.pad(labels[order], (0, len(labels) - len(order)))


def _stored_runs(sets: Path, folder: Path) -> Iterator[np.ndarray]:
    for path in sorted(folder.glob("*.npy")):
        records = pd.read_csv(sets / f"{path.stem.rpartition('-')[0]}.csv")
        yield records["label"].to_numpy()[np.load(path)]


if __name__ == "__main__":
    typer.run(main)
