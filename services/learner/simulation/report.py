"""Runs as a table, as JSON and as the paper's coverage plot."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from rich.box import SIMPLE_HEAD
from rich.table import Table

from ..ranking.passage import Labels
from .metrics import aucc, coverage, loss, wss95

_METRICS = {"AUCC": aucc, "WSS@95": wss95, "loss": loss}


@dataclass(frozen=True)
class Run:
    method: str
    seed: int
    order: list[int]  # rows, counted from 0, the priors first
    seen: Labels  # their labels

    def described(self) -> dict[str, object]:
        metrics = {metric.__name__: metric(self.seen) for metric in _METRICS.values()}
        return {"method": self.method, "seed": self.seed, **metrics, "order": self.order}


def table(runs: Sequence[Run]) -> Table:
    """A row per method: the mean over its seeds, and with several their standard deviation."""
    result = Table("method", "runs", *_METRICS, box=SIMPLE_HEAD)
    for method, orders in _by_method(runs).items():
        cells = [_spread([metric(seen) for seen in orders]) for metric in _METRICS.values()]
        result.add_row(method, str(len(orders)), *cells)
    return result


def plot(runs: Sequence[Run], title: str, path: Path) -> None:
    """Mean coverage against documents screened, in the format that the path's suffix names."""
    from matplotlib import colormaps
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 5), layout="constrained")
    axes = figure.subplots()
    for index, (method, orders) in enumerate(_by_method(runs).items()):
        axes.plot(
            np.mean([coverage(seen) for seen in orders], axis=0),
            label=f"{method} (AUCC {np.mean([aucc(seen) for seen in orders]):.3f})",
            color=colormaps["tab10"](index % 10),
            linestyle="-" if index < 10 else "--",
        )
    axes.axhline(0.95, color="grey", linestyle=":", label="95% found")
    axes.set(xlabel="Documents screened", ylabel="Coverage", xlim=(0, len(runs[0].seen)))
    axes.set_ylim(0, 1.02)
    axes.set_title(title, parse_math=False)
    figure.legend(loc="outside right upper")
    figure.savefig(path, dpi=150)


def _by_method(runs: Sequence[Run]) -> dict[str, list[Labels]]:
    grouped: dict[str, list[Labels]] = {}
    for run in runs:
        grouped.setdefault(run.method, []).append(run.seen)
    return grouped


def _spread(values: list[float]) -> str:
    mean = f"{np.mean(values):.4f}"
    return f"{mean} ± {np.std(values, ddof=1):.4f}" if len(values) > 1 else mean
