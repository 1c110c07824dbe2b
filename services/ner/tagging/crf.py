"""A linear-chain CRF: CRFsuite fits it, and its weights are then kept as plain arrays.

Arrays load safely from untrusted bytes, which neither a pickle nor CRFsuite's own file does,
and give whole spans a probability (see `lattice`), which CRFsuite cannot.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from .sentences import Floats

Features = Sequence[Sequence[str]]  # for each word, the names of those that hold; repeats add up

_ITERATIONS = 60


@dataclass(frozen=True, eq=False)
class Crf:
    features: dict[str, int]
    feature_weights: Floats  # (features, labels)
    score_weights: Floats  # (scores, labels)
    transitions: Floats  # (label before, label after)

    def emissions(self, features: Features, scores: Floats) -> Floats:
        """How well each label suits each word: (words, labels)."""
        rows = [
            [n for name in row if (n := self.features.get(name)) is not None] for row in features
        ]
        columns = np.array([column for row in rows for column in row], dtype=np.int32)
        bounds = np.cumsum([0, *map(len, rows)])
        present = csr_array(
            (np.ones(len(columns), np.float32), columns, bounds), (len(rows), len(self.features))
        )
        emissions: Floats = present @ self.feature_weights + scores @ self.score_weights
        return emissions


def fit_crf(
    features: Features,
    scores: Floats,
    labels: Sequence[int],
    lengths: Sequence[int],
    *,
    label_count: int,
    l1: float,
    l2: float,
) -> Crf:
    """Fit to sentences laid end to end, whose words have named features and real-valued scores."""
    import sklearn_crfsuite  # takes over a second, and tagging does without it

    # CRFsuite sees numbers only: its weights come back through a text dump that words could break.
    numbers: dict[str, int] = {}
    score_count = scores.shape[1]

    def items(start: int, end: int) -> Iterator[dict[str, float]]:
        for names, values in zip(features[start:end], scores[start:end].tolist(), strict=True):
            item = {str(column): value for column, value in enumerate(values) if value}
            for name in names:
                key = str(score_count + numbers.setdefault(name, len(numbers)))
                item[key] = item.get(key, 0) + 1
            yield item

    bounds = list(pairwise(np.cumsum([0, *lengths]).tolist()))
    fitted = sklearn_crfsuite.CRF(
        c1=l1, c2=l2, max_iterations=_ITERATIONS, all_possible_transitions=True
    ).fit(
        (list(items(start, end)) for start, end in bounds),
        ([str(label) for label in labels[start:end]] for start, end in bounds),
    )
    weights = _matrix(fitted.state_features_, score_count + len(numbers), label_count)
    used = np.count_nonzero(weights[score_count:], axis=1) > 0
    names = [name for name, number in numbers.items() if used[number]]
    return Crf(
        {name: row for row, name in enumerate(names)},
        weights[score_count:][used],
        weights[:score_count],
        _matrix(fitted.transition_features_, label_count, label_count),
    )


def _matrix(weights: dict[tuple[str, str], float], rows: int, columns: int) -> Floats:
    matrix = np.zeros((rows, columns), np.float32)
    for (row, column), weight in weights.items():
        matrix[int(row), int(column)] = weight
    return matrix
