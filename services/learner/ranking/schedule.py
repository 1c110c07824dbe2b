"""When the HBM is retrained, and on what. It follows from the decisions, never from the clock."""

import math

import numpy as np

from .methods import Method
from .passage import Labels, Positions

_ROUND = 10  # decisions: the paper's
# In the blend the fast model keeps up with each decision, so the HBM's turns can grow apart.
_BLEND_FIRST, _BLEND_GROWTH = 20, 1.5
_BLEND_MOST_OF_A_KIND = 200


def round_at(method: Method, decisions: int) -> int:
    """A number that changes whenever a refresh falls due; 0 before the first."""
    if method.classifier == "hbm":
        return decisions // _ROUND
    if method.classifier == "ridge+hbm" and decisions >= _BLEND_FIRST:
        return 1 + int(math.log(decisions / _BLEND_FIRST, _BLEND_GROWTH) + 1e-9)
    return 0


def blend_sample(relevant: Labels, seed: int) -> Positions:
    """The decisions that the blend's HBM learns from: few enough that no round is slow."""
    random = np.random.default_rng(seed)
    kinds = (np.flatnonzero(relevant), np.flatnonzero(~relevant))
    return np.sort(np.concatenate([random.permutation(k)[:_BLEND_MOST_OF_A_KIND] for k in kinds]))
