"""The fast model: class-weighted ridge regression that resumes from its last solution."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.linalg import LinearOperator, cg

from .linear import Linear, Rows
from .passage import Scores

_PENALTY = 4.0
_CLASS_RATIO = 8.0


def fit_ridge(rows: Rows, relevant: NDArray[np.bool_], start: Scores) -> tuple[Linear, Scores]:
    found = relevant.sum()
    both = 0 < found < len(relevant)
    weight = _CLASS_RATIO * (len(relevant) - found) / found if both else 1.0
    weights = np.where(relevant, weight, 1.0)
    noise = (_PENALTY * weights.mean() / weights).astype(np.float32) if len(rows) else weights

    def model(duals: Scores) -> Linear:
        return Linear(duals @ rows.words, duals @ rows.vectors, float(duals.sum()) * both)

    system = LinearOperator(
        (len(rows), len(rows)), lambda d: model(d).score(rows) + noise * d, dtype=np.float32
    )
    targets = np.where(relevant, 1, -1).astype(np.float32)
    duals = cg(system, targets, start, rtol=1e-3)[0] if len(rows) else start
    return model(duals), duals
