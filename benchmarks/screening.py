"""The default method's loss beside ASReview's, from the same prior rows, in batches of 10.

    python -m benchmarks.screening DATA [--orders FOLDER]

FOLDER receives each run's order as SET-RUN.npy, which `benchmarks.stopping` reads.
"""

from pathlib import Path
from statistics import geometric_mean

import numpy as np
import typer

from benchmarks.screening_sets import ENCODER, baseline, completed, load
from greyling.learner.ranking import METHODS
from greyling.learner.simulation.metrics import loss, wss95


def main(data: Path, orders: Path | None = None, cache: Path | None = None) -> None:
    print("| set | ASReview's loss | Greyling's loss | ratio | WSS@95 |\n|---|---|---|---|---|")
    ratios = {}
    for name, runs in baseline(data).items():
        labelled = load(data, name, cache)
        simulator, labels, seen = labelled.simulator(ENCODER, "cpu"), labelled.labels, []
        for seed, run in enumerate(runs):
            replay = simulator.replay(METHODS["blend"], labels.item, run.priors, seed=seed)
            seen.append(labels[order := completed(replay, labels)])
            if orders:
                orders.mkdir(exist_ok=True)
                np.save(orders / f"{name}-{seed}.npy", order)
        theirs, ours = np.mean([run.loss for run in runs]), np.mean([*map(loss, seen)])
        ratios[name] = ours / theirs
        saved = np.mean([*map(wss95, seen)])
        print(f"| {name} | {theirs:.4f} | {ours:.4f} | {ratios[name]:.2f} | {saved:.2f} |")
    long = [ratio for name, ratio in ratios.items() if name.startswith("long_")]
    print(f"\nall sets {geometric_mean(ratios.values()):.3f}", end=", ")
    print(f"long sets {geometric_mean(long):.3f}, worst {max(ratios.values()):.3f}")


if __name__ == "__main__":
    typer.run(main)
