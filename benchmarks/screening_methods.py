"""Table 1 of Lu, Henchion and Mac Namee (2021), redone: the AUCC of its ten methods.

python -m benchmarks.screening_methods DATA SET... [--encoder NAME] [--hbm-size paper] [--runs N]
"""

from pathlib import Path

import numpy as np
import typer
from scipy.stats import rankdata

from benchmarks.screening_sets import baseline, completed, load
from greyling.learner.ranking import METHODS
from greyling.learner.simulation.metrics import aucc

OURS = ["blend", "tfidf-certainty", "random"]
PAPERS = [name for name in METHODS if name not in OURS]


def main(
    data: Path,
    sets: list[str],
    encoder: str = "FacebookAI/roberta-base",
    hbm_size: str = "cpu",
    runs: int = 3,
    cache: Path | None = None,
) -> None:
    columns = []
    for name in sets:
        labelled = load(data, name, cache, encoder)
        simulator, labels = labelled.simulator(encoder, hbm_size), labelled.labels
        areas = np.zeros(len(METHODS))
        for seed, run in enumerate(baseline(data)[name][:runs]):
            for row, method in enumerate(PAPERS + OURS):
                replay = simulator.replay(METHODS[method], labels.item, run.priors, seed=seed)
                area = aucc(labels[completed(replay, labels)])
                typer.echo(f"{name}, run {seed}, {method}: {area:.4f}", err=True)
                areas[row] += area / runs
        columns.append(areas)
    print_table(sets, np.transpose(columns))


def print_table(sets: list[str], areas: np.ndarray) -> None:
    """Only the paper's methods are ranked."""
    print(f"| method | {' | '.join(sets)} | mean rank |\n" + "|---" * (len(sets) + 2) + "|")
    ranks = rankdata(-areas[: len(PAPERS)], axis=0)
    for method, row, places in zip(PAPERS, areas, ranks, strict=False):
        cells = [f"{area:.4f} ({place:g})" for area, place in zip(row, places, strict=True)]
        print(f"| `{method}` | {' | '.join(cells)} | {places.mean():.1f} |")
    for method, row in zip(OURS, areas[len(PAPERS) :], strict=True):
        print(f"| `{method}` | {' | '.join(f'{area:.4f}' for area in row)} | |")


if __name__ == "__main__":
    typer.run(main)
