"""The documents that a simulated review starts from."""

from collections.abc import Sequence

import numpy as np

from ...common.errors import InvalidInput
from ..ranking.passage import Labels

_OF_EACH_KIND = 5


def draw_priors(labels: Labels, seed: int) -> list[int]:
    """Five rows of each kind, as in the paper; of a rare kind, at most half."""
    random = np.random.default_rng(seed)
    priors: list[int] = []
    for rows in (np.flatnonzero(labels), np.flatnonzero(~labels)):
        priors += random.permutation(rows)[: min(_OF_EACH_KIND, len(rows) // 2)].tolist()
    return priors


def check_priors(priors: Sequence[int], rows: int) -> None:
    for position, row in enumerate(priors):
        if not 0 <= row < rows:
            raise InvalidInput(f"There is no prior row {row}: rows count from 0 to {rows - 1}.")
        if row in priors[:position]:
            raise InvalidInput(f"Prior row {row} is given twice.")
