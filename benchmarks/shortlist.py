"""What the shortlist's shortcuts cost in reading, beside a full refit after every decision.

    python -m benchmarks.shortlist DATA

Both rank by words alone, one document at a time, from ASReview's prior rows.
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import typer

from benchmarks.screening_sets import baseline, completed
from greyling.cli.labelled import LabelledSet
from greyling.learner.ranking import Corpus, Ranker
from greyling.learner.ranking.passage import Labels
from greyling.learner.simulation.metrics import loss

SMALLEST = 1000  # documents; a smaller set is nearly done before the shortcuts begin


def main(data: Path) -> None:
    print("| set | documents | loss, refitted | with the shortlist |\n|---|---|---|---|")
    ratios = []
    for name, runs in baseline(data).items():
        labelled = LabelledSet.read(data / f"screening/{name}.csv")
        if len(labels := labelled.labels) < SMALLEST:
            continue
        corpus = Corpus()
        corpus.add({str(row): document for row, document in enumerate(labelled.documents)})
        corpus.publish()
        full, quick = (
            loss(labels[completed(replay(corpus, labels, runs[0].priors, listing), labels)])
            for listing in (False, True)
        )
        ratios.append(quick / full)
        print(f"| {name} | {len(labels)} | {full:.4f} | {quick:.4f} |", flush=True)
    print(f"\nratio {geometric_mean(ratios):.3f}, worst {np.max(ratios):.3f}")


def replay(corpus: Corpus, labels: Labels, priors: list[int], listing: bool) -> Iterator[int]:
    ranker, shown = Ranker(corpus), priors
    while shown:
        if listing and (draw_up := ranker.plan_shortlist()):
            draw_up()
        for row in shown:
            ranker.decide(str(row), bool(labels[row]))
            yield row
        shown = [int(document) for document in ranker.next()]


if __name__ == "__main__":
    typer.run(main)
