"""What passes from the head to the CRF: the scores it learns, and how each word sees them."""

from collections.abc import Sequence

import numpy as np

from .sentences import Floats, Rows

# CRFsuite penalises all weights alike. Large scores need only small weights, so the CRF leans on
# the head until there are examples enough to justify the features of single words.
_SCALE = 6
_NEIGHBOUR = 0.5
_SHARED = 3  # the columns that all types share


def targets(labels: Rows, type_count: int) -> Floats:
    """Each word's label, its type, and whether it begins, continues or ends a span of any type.

    The last three let every type learn its bounds from the examples of all the others.
    """
    one_hot = np.eye(2 * type_count + 1, dtype=np.float32)[labels]
    begins, inside = one_hot[:, 1::2], one_hot[:, 2::2]
    continues = inside.any(axis=1)
    ends = (labels > 0) & ~np.roll(continues, -1)
    columns = [begins, inside, begins + inside, begins.any(axis=1), continues, ends]
    return np.column_stack(columns).astype(np.float32)


def entity_score(scores: Floats) -> Floats:
    """Roughly the chance that a word is in a span."""
    return scores[:, -_SHARED] + scores[:, -_SHARED + 1]


def in_context(scores: Floats, lengths: Sequence[int]) -> Floats:
    """Each word's scores, then the types and bounds scored for its neighbours in the sentence."""
    type_count = (scores.shape[1] - _SHARED) // 3
    ends = np.cumsum([length for length in lengths if length], dtype=np.intp)
    before, after = (np.roll(scores[:, 2 * type_count :], step, axis=0) for step in (1, -1))
    before[ends - len(scores)] = after[ends - 1] = 0
    return _SCALE * np.hstack([scores, _NEIGHBOUR * before, _NEIGHBOUR * after])
