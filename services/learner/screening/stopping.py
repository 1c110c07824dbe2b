"""The stopping test of Callaghan and Müller-Hansen (2020), with a cautiously biased urn.

Suppose that so many relevant documents were still unread that recall is below its target. Had
the latest stretch of reading been drawn at random, how likely is it to have held as few as it
did? If that is unlikely, screening can stop.

Reading by certainty is better than drawing at random, which makes the plain test needlessly
slow. So an unread document counts as up to MAX_BIAS times less likely to be relevant than one
in the stretch, but only as far as the review has shown its yield to be falling. Under a ranker
that does no better than chance, this is the plain test.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

# At 2, more than one replayed review in twenty stops short of its target.
MAX_BIAS = 1.5
# A stretch that holds more relevant documents than this is too rich to be the telling one.
_MAX_RELEVANT_IN_STRETCH = 1000


def chance_of_shortfall(
    served: Sequence[bool], *, found_otherwise: int, unread: int, recall_target: float
) -> float:
    """The p-value of the hypothesis that recall is below the target.

    `served` says which documents were relevant, of those that the ranker chose by certainty from
    among all that are still unread, in the order of reading. Other decisions are no evidence
    about the unread, but the relevant ones among them are `found_otherwise`.
    """
    relevant = np.asarray(served, dtype=bool)
    missed = fewest_missed(int(relevant.sum()) + found_otherwise, recall_target)
    if missed > unread:
        return 0.0
    rivals = math.ceil((unread - missed) / _bias(relevant, missed))
    # Of the stretches that hold equally many relevant documents, the longest says most.
    lengths = np.append(np.flatnonzero(relevant[::-1]), len(relevant))[:_MAX_RELEVANT_IN_STRETCH]
    return float(_chances_of_leaving(missed, missed + rivals, lengths).min().clip(0, 1))


def fewest_missed(found: int, recall_target: float) -> int:
    """How many relevant documents must be unread for recall to be below the target."""
    # In binary, 19 / 0.95 and its like can fall on either side of the whole number.
    return math.floor(found / Fraction(str(recall_target))) + 1 - found


def _bias(relevant: NDArray[np.bool_], missed: int) -> float:
    """The root of how far the yield fell between the halves of the reading, within bounds."""
    earlier, later = (int(half.sum()) for half in np.array_split(relevant, 2))
    return min(max(math.sqrt(earlier / (later + missed + 1)), 1), MAX_BIAS)


def _chances_of_leaving(missed: int, unread: int, lengths: NDArray[np.intp]) -> NDArray[np.float64]:
    """For each stretch, the hypergeometric chance that it leaves at least `missed` unread.

    Stretch `i` is `lengths[i]` long and holds `i` relevant documents. SciPy's `hypergeom.cdf`
    gives the same, but takes too long on a large collection to be asked after every decision.
    """
    log_factorial = np.append(0, np.log(np.arange(1, unread + lengths[-1] + 1)).cumsum())

    def log_choose(n: NDArray[np.intp] | int, k: NDArray[np.intp]) -> NDArray[np.float64]:
        ways = log_factorial[n] - log_factorial[k] - log_factorial[np.maximum(n - k, 0)]
        return np.where(k <= n, ways, -np.inf)

    length = lengths[:, None]
    in_urn = np.arange(len(lengths))[:, None] + missed
    left = np.arange(missed)
    ways = log_choose(unread, left) + log_choose(length, in_urn - left)
    chances: NDArray[np.float64] = 1 - np.exp(ways - log_choose(unread + length, in_urn)).sum(1)
    return chances
