"""The fast model: ridge regression that leans towards the relevant and towards their words.

It is solved in the dual by conjugate gradients, without forming the matrix of similarities, so
time and memory grow in step with the decisions, and the last solution is a good place to start.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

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


@dataclass(frozen=True)
class Ridge:
    model: Linear
    duals: Scores  # a later fit's `start`, with zeros for new examples
    emphasis: Scores
    noise: Scores  # of an irrelevant example, and of a relevant one

    def nudged(self, rows: Rows, relevant: Labels) -> Linear:
        """The model after a few more examples, in a time that the earlier ones don't add to.

        Each gets the weight that suits it best while all the others keep theirs.
        """
        model = replace(self.model, sparse=self.model.sparse.copy(), dense=self.model.dense.copy())
        for at, is_relevant in enumerate(relevant.tolist()):
            cells = slice(*rows.sparse.indptr[at : at + 2])
            columns, values = rows.sparse.indices[cells], rows.sparse.data[cells]
            stressed, dense = values * self.emphasis[columns], rows.dense[at]
            score = model.sparse[columns] @ values + model.dense @ dense + model.intercept
            error = (1 if is_relevant else -1) - score
            dual = error / (stressed @ values + dense @ dense + self.noise[int(is_relevant)])
            model.sparse[columns] += dual * stressed
            model.dense[:] += dual * dense
        return model


def fit_ridge(rows: Rows, relevant: Labels, prevalence: Scores, start: Scores) -> Ridge:
    """`prevalence` is that of the terms, which are the first of the sparse columns.

    With examples of one kind only there is no boundary to place, and likeness to them is the score.
    """
    both_kinds = bool(relevant.any() and not relevant.all())
    emphasis = _emphasis(rows.sparse, relevant, prevalence)
    noise_by_kind = _noise(relevant) if both_kinds else np.full(2, _PENALTY, np.float32)
    noise, columns = noise_by_kind[relevant.astype(np.intp)], rows.sparse.T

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
    if not both_kinds:
        fitted = Likeness(fitted.sparse, fitted.dense)
    return Ridge(fitted, duals, emphasis, noise_by_kind)


def _noise(relevant: Labels) -> Scores:
    """How little each kind is believed. Missing a relevant document is the costly mistake."""
    counts = np.bincount(relevant)
    weights = np.array([1, _CLASS_RATIO * counts[0] / counts[1]])
    noise: Scores = (_PENALTY * np.average(weights, weights=counts) / weights).astype(np.float32)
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
