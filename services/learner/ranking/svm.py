"""The paper's classifier: a linear SVM with balanced class weights."""

import numpy as np

from .linear import Linear, Rows
from .passage import Labels

_COSTS = [0.01, 0.1, 1.0, 10.0]
_TUNE_EVERY = 100  # decisions: the paper's ten rounds of ten
_FOLDS = 5


class Svm:
    """Chooses its cost by cross-validation, and keeps it until it is time to choose again."""

    def __init__(self) -> None:
        self._cost = 1.0
        self._tuned_in = -1

    def fit(self, rows: Rows, relevant: Labels, decisions: int) -> Linear:
        """`rows` are sparse or dense, not both, and hold both kinds."""
        # Too slow to import at start, for a classifier that most reviews never use.
        from sklearn.model_selection import GridSearchCV
        from sklearn.svm import LinearSVC

        is_sparse = rows.sparse.shape[1] > 0
        inputs = rows.sparse if is_sparse else rows.dense
        # On dense vectors, which are much alike, the dual solver often fails to converge.
        svm = LinearSVC(class_weight="balanced", dual=is_sparse, random_state=0)
        folds = min(_FOLDS, int(relevant.sum()), int((~relevant).sum()))
        if decisions // _TUNE_EVERY != self._tuned_in and folds > 1:
            search = GridSearchCV(svm, {"C": _COSTS}, scoring="f1_macro", cv=folds, refit=False)
            self._cost = search.fit(inputs, relevant).best_params_["C"]
            self._tuned_in = decisions // _TUNE_EVERY
        svm.set_params(C=self._cost).fit(inputs, relevant)
        weights, none = svm.coef_[0].astype(np.float32), np.empty(0, np.float32)
        sparse, dense = (weights, none) if is_sparse else (none, weights)
        return Linear(sparse, dense, float(svm.intercept_[0]))
