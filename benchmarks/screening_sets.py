"""The labelled sets in DATA/screening, with ASReview's runs on them."""

import csv
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from greyling.cli.labelled import LabelledSet
from greyling.learner.ranking.passage import Labels
from greyling.learner.settings import LearnerSettings

ENCODER = LearnerSettings().sentence_encoder


class BaselineRun(NamedTuple):
    priors: list[int]
    loss: float


def baseline(data: Path) -> dict[str, list[BaselineRun]]:
    runs: dict[str, list[BaselineRun]] = {}
    with (data / "screening/asreview-baseline.tsv").open(newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            run = BaselineRun([*map(int, row["prior_rows"].split())], float(row["loss"]))
            runs.setdefault(row["dataset"], []).append(run)
    return runs


def load(data: Path, name: str, cache: Path | None, encoder: str = ENCODER) -> LabelledSet:
    labelled = LabelledSet.read(data / f"screening/{name}.csv")
    return labelled.encoded(encoder, cache, lambda done, total: None)


def completed(replay: Iterable[int], labels: Labels) -> list[int]:
    """The replay up to its last relevant row, then the rest, whose order changes no metric."""
    order, missing = [], labels.sum()
    for row in replay:
        order.append(row)
        if not (missing := missing - labels[row]):
            break
    return order + np.setdiff1d(np.arange(len(labels)), order).tolist()
