"""The fast model: ridge regression that leans towards the relevant and towards their words.

It is solved in the dual by conjugate gradients, without forming the matrix of similarities, so
time and memory grow in step with the decisions, and the last solution is a good place to start.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg

from .linear import Likeness, Linear, Rows
from .passage import Labels, Scores
from .tfidf import squared

# The constants were chosen on the sets of docs/performance.md, from broad optima.
_PENALTY = 5.0
_CLASS_RATIO = 8.0  # the relevant examples' total weight, over that of the irrelevant
_EMPHASIS = 0.3  # the telling terms' extra weight in a similarity, where that of all words is 1
_DOUBT = 12  # imagined average documents among the relevant, so that a few prove little
_RARE = 0.06  # added to both prevalences, so that a rare term can't look telling by chance
_TELLING = 0.2  # the least log ratio of the two prevalences that earns emphasis
_TOLERANCE = 0.05  # of all the examples' errors together, where a label is 1 or -1


def fit_ridge(
    rows: Rows, relevant: Labels, prevalence: Scores, start: Scores
) -> tuple[Linear, Scores]:
    """The model, and its dual solution: a later fit's `start`, with zeros for new examples.

    `prevalence` is that of the terms, which are the first of the sparse columns. With examples
    of one kind only there is no boundary to place, and likeness to them is the score.
    """
    both_kinds = bool(relevant.any() and not relevant.all())
    emphasis = _emphasis(rows.sparse, relevant, prevalence)
    noise = _noise(relevant) if both_kinds else np.full(len(rows), _PENALTY, np.float32)
    columns = rows.sparse.T

    def model(duals: Scores) -> Linear:
        intercept = float(duals.sum()) if both_kinds else 0.0
        dense = (duals @ rows.dense).astype(np.float32)
        return Linear(columns @ duals * emphasis, dense, intercept)

    def operator(apply: Callable[[Scores], Scores]) -> LinearOperator:
        return LinearOperator((len(rows), len(rows)), apply, dtype=np.float32)

    duals, _ = cg(
        operator(lambda duals: model(duals).score(rows) + noise * duals),
        np.where(relevant, 1, -1).astype(np.float32),
        start,
        rtol=0,
        atol=_TOLERANCE,
        M=operator(lambda residual: residual / (noise + 2)),
    )
    fitted = model(duals)
    return fitted if both_kinds else Likeness(fitted.sparse, fitted.dense), duals


def _noise(relevant: Labels) -> Scores:
    """How little each example is believed. Missing a relevant document is the costly mistake."""
    weights = np.where(relevant, _CLASS_RATIO * (~relevant).sum() / relevant.sum(), 1.0)
    noise: Scores = (_PENALTY * weights.mean() / weights).astype(np.float32)
    return noise


def _emphasis(sparse: csr_array, relevant: Labels, prevalence: Scores) -> Scores:
    """For each column, a factor that frees the terms that are commoner among the relevant.

    This is the log-count ratio of Wang and Manning (2012), used as a prior variance.
    """
    columns = sparse[np.flatnonzero(relevant)].indices
    terms, counts = np.unique(columns[columns < len(prevalence)], return_counts=True)
    among_relevant = (counts + _DOUBT * prevalence[terms]) / (relevant.sum() + _DOUBT)
    ratios = np.log((among_relevant + _RARE) / (prevalence[terms] + _RARE))
    telling = np.zeros(sparse.shape[1], np.float32)
    telling[terms] = np.where(ratios > _TELLING, ratios, 0) ** 2
    if usual := (squared(sparse) @ telling).sum() / max(len(relevant), 1):
        telling *= _EMPHASIS / usual
    telling += 1
    return telling
