"""Scores and learning curves, as tables and a plot."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rich.table import Table
from rich.text import Text

from .scores import Score
from .sentences import Example
from .study import Round

Curves = Mapping[str, Sequence["Point"]]  # by condition; all start from the same baseline


class Point(NamedTuple):
    answers: int
    words: int
    score: Score


def curve(rounds: Iterator[Round], count: int, test: Sequence[Example]) -> Iterator[Point]:
    """The baseline, then so many rounds."""
    for reached in islice(rounds, count + 1):
        yield Point(len(reached.answers), reached.words, reached.tagger.evaluate(test))


def score_table(heading: str, scores: Mapping[str, Score]) -> Table:
    table = Table(heading, "mentions", "precision", "recall", "F1", box=None)
    for name, score in scores.items():
        table.add_row(Text(name), f"{score.expected:,}", *_figures(score))
    return table


def study_table(curves: Curves) -> Table:
    """Each condition's last round, under the baseline, as in the paper's Table 1."""
    table = Table("condition", "answers", "words", "precision", "recall", "F1", box=None)
    baseline = next(iter(curves.values()))[0]
    for name, point in [("baseline", baseline), *((n, points[-1]) for n, points in curves.items())]:
        table.add_row(name, f"{point.answers:,}", f"{point.words:,}", *_figures(point.score))
    return table


def plot(curves: Curves, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 4), layout="constrained")
    panels = figure.subplots(1, 3, sharey=True)
    for axes, measure in zip(panels, ("Precision", "Recall", "F1"), strict=True):
        for name, points in curves.items():
            values = [getattr(point.score, measure.lower()) for point in points]
            axes.plot([point.words for point in points], values, marker=".", label=name)
        axes.axhline(values[0], color="grey", linestyle=":", label="baseline")
        axes.set(title=measure, xlabel="Words in the answers")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=6)
    figure.savefig(path, dpi=150)


def _figures(score: Score) -> list[str]:
    return [f"{value:.3f}" for value in (score.precision, score.recall, score.f1)]
